//! `skewless plot`.

use std::f64::consts::TAU;
use std::fs;
use std::io::Cursor;

use skewless_tests::{examples, python};

use crate::Desk;

#[test]
fn the_picture_shows_a_tone_where_and_when_it_is() {
    let desk = Desk::new();
    // A low tone, then a high one, for long enough that columns must merge outputs.
    let tone = |n: usize| 0.5 * (TAU * if n < 160_000 { 300.0 } else { 6000.0 } * n as f64 / 16_000.0).sin();
    fs::write(desk.path("tones.wav"), examples::wav(16_000, 1, &(0..320_000).map(tone).collect::<Vec<_>>())).unwrap();
    desk.run("skewless plot log-mel tones.wav -o tones.PNG");

    let mut png = png::Decoder::new(Cursor::new(desk.read("tones.PNG"))).read_info().unwrap();
    let mut pixels = vec![0; png.output_buffer_size().unwrap()];
    let info = png.next_frame(&mut pixels).unwrap();
    let (width, height) = (info.width as usize, info.height as usize);
    // Of all that is drawn, only the top of the color scale has much red and little blue.
    let brightest = |x: usize| {
        let yellow = |y: &usize| i32::from(pixels[3 * (y * width + x)]) - i32::from(pixels[3 * (y * width + x) + 2]);
        (0..height).max_by_key(yellow).unwrap() as f64 / height as f64
    };
    let (early, late) = (brightest(width / 4), brightest(3 * width / 4));
    assert!((0.8..0.9).contains(&early) && (0.38..0.48).contains(&late), "{early} {late}");
}

#[test]
fn the_svg_is_well_formed_and_its_axes_are_labeled() {
    let desk = Desk::new();
    desk.run("cp walk.csv 'a<b&c.csv' && skewless plot motion 'a<b&c.csv' -o walk.svg");
    let script =
        "import sys, xml.etree.ElementTree as tree\nprint(*tree.parse(sys.argv[1]).getroot().itertext(), sep='|')";
    let texts = python(script, [desk.path("walk.svg")]);
    for label in ["time (s)", "5", "x_mean", "z", "a<b&c.csv: amplitude (f32)"] {
        assert!(texts.contains(&format!("|{label}|")), "{label} in {texts}");
    }
}

#[test]
fn silence_and_a_stack_are_drawn_and_nothing_is_not() {
    let desk = Desk::new();
    fs::write(desk.path("silence.wav"), examples::wav(16_000, 1, &[0.0; 800])).unwrap();
    fs::write(desk.path("short.wav"), examples::wav(16_000, 1, &[0.0; 399])).unwrap();
    desk.run("skewless presets mfcc | sed 's/^]/{ op = \"stack\", frames = 2 }, { op = \"quantize\", scale = 1 }]/' > stack.toml");
    desk.run("skewless plot stack.toml silence.wav -o stack.svg");
    assert!(String::from_utf8(desk.read("stack.svg")).unwrap().contains(">t1_dct_12<"));
    assert!(desk.refuse("skewless plot mfcc short.wav -o short.png").contains("short.wav: there is nothing to draw"));
    assert!(desk.refuse("skewless plot mfcc yes.wav -o yes.jpg").contains(".png or .svg"));
    assert!(!desk.path("short.png").exists());
}
