//! Listing, compiling, fitting and inspecting pipelines.

use std::fs;

use serde_json::{Value, json};
use skewless::Pipeline;
use skewless_tests::python;

use crate::Desk;

#[test]
fn a_preset_is_the_same_by_name_as_toml_and_as_a_plan() {
    let desk = Desk::new();
    let list = desk.run("skewless presets");
    assert!(skewless::presets().zip(list.lines()).all(|(preset, line)| line.starts_with(preset.name())), "{list}");
    desk.run("skewless presets kaldi > k.toml && skewless compile k.toml -o k.plan");
    assert_eq!(desk.read("k.plan"), Pipeline::preset("kaldi").unwrap().plan_bytes());
    desk.run("for p in kaldi k.toml k.plan; do skewless extract $p yes.wav -o $p.npy; done");
    assert!(desk.read("kaldi.npy") == desk.read("k.toml.npy") && desk.read("kaldi.npy") == desk.read("k.plan.npy"));
    assert_eq!(desk.run("skewless inspect k.plan --toml").into_bytes(), desk.read("k.toml"));
}

#[test]
fn a_mistake_is_named_and_costs_no_file() {
    let desk = Desk::new();
    desk.run("skewless presets mfcc > good.toml && skewless compile mfcc -o old.plan && sed s/bands/band/ good.toml > bad.toml");
    let (toml, plan) = (desk.read("good.toml"), desk.read("old.plan"));
    assert!(
        desk.refuse("skewless compile bad.toml -o old.plan").starts_with("error: bad.toml:8: mel has no key `band`")
    );
    assert!(desk.refuse("skewless compile mfcc -o good.toml").contains("must end in .plan"));
    assert!(desk.refuse("skewless fit good.toml yes.wav -o good.toml").contains("overwrite an input"));
    assert!(desk.refuse("skewless inspect yes.wav").contains("neither a plan nor text"));
    assert_eq!((desk.read("good.toml"), &desk.read("old.plan")), (toml, &plan));
    fs::write(desk.path("cut.plan"), &plan[..1000]).unwrap();
    assert!(desk.refuse("skewless inspect cut.plan").starts_with("error: cut.plan: the plan is cut short"));
}

#[test]
fn fit_normalizes_the_training_split_and_no_other() {
    let desk = Desk::new();
    let split = "gestures --split-pattern '([0-9])[.]csv'";
    assert!(
        String::from_utf8_lossy(&desk.shell(&format!("skewless fit motion {split} -o all.plan")).stderr)
            .contains("--only-split")
    );
    desk.run(&format!("skewless fit motion {split} --only-split 2 -o fitted.toml"));
    desk.run(&format!("skewless extract fitted.toml {split} -o features.parquet"));
    let script = "import sys, numpy as np, pyarrow.parquet as pq\n\
                  table = pq.read_table(sys.argv[1])\n\
                  x = table['features'].combine_chunks().to_numpy_ndarray()\n\
                  seen = np.array(table['split'].to_pylist()) == '2'\n\
                  print(abs(x[seen].mean(0)).max() < 1e-3, abs(x[seen].std(0) - 1).max() < 1e-3, abs(x[~seen].mean(0)).max() > 0.1)";
    assert_eq!(python(script, [desk.path("features.parquet")]).trim(), "True True True");
}

#[test]
fn inspect_describes_a_pipeline_and_a_feature_file() {
    let desk = Desk::new();
    desk.run("skewless extract librosa stereo.wav --mix --resample -o f.parquet && cp f.parquet renamed");
    let inspect = |subject: &str| {
        serde_json::from_str::<Value>(&desk.run(&format!("skewless inspect {subject} --json"))).unwrap()
    };
    let (pipeline, file) = (inspect("librosa"), inspect("renamed"));
    let shapes: Vec<&Value> = pipeline["stages"].as_array().unwrap().iter().map(|stage| &stage["shape"]).collect();
    assert_eq!(json!(shapes), json!([[512], [512], [257], [40], [40], [13]]));
    assert_eq!(
        [&pipeline["latency"], &pipeline["hop"], &pipeline["stages"][5]["table_bytes"]],
        [256, 160, 13 * 20 * 4]
    );
    assert_eq!((&file["fingerprint"], &file["rows"]), (&pipeline["fingerprint"], &json!(51)));
    let text = desk.run("skewless inspect f.parquet");
    assert!(text.contains("256 samples (16 ms)") && text.contains("resample"), "{text}");
}
