//! The frames and messages of the twin's protocol.

#![no_main]

use crc::{CRC_32_ISO_HDLC, Crc};
use skewless_twin::protocol::{Receiver, Reply, Request, frame_len};

const CRC: Crc<u32> = Crc::<u32>::new(&CRC_32_ISO_HDLC);

fn receive(wire: &[u8]) -> Receiver<Vec<u8>> {
    let mut receiver = Receiver::new(vec![0; wire.len()]);
    assert_eq!(wire.iter().filter(|&&byte| receiver.feed(byte)).count(), 1);
    receiver
}

libfuzzer_sys::fuzz_target!(|input: (u8, &[u8], &[u8])| {
    let (spare, noise, contents) = input;
    let sealed = cobs::encode_vec(&[contents, &CRC.checksum(contents).to_le_bytes()].concat());
    let mut receiver = Receiver::new(vec![0; sealed.len() + usize::from(spare)]);
    for &byte in noise.iter().chain(&[0]).chain(&sealed).chain(&[0]) {
        receiver.feed(byte);
        let _ = receiver.packet().map(|packet| (Request::decode(packet), Reply::decode(packet)));
    }
    assert_eq!(receiver.packet().is_some(), contents.len() >= 3);
    let Some(packet) = receiver.packet() else { return };

    let mut wire = vec![0; frame_len(contents.len() - 3)];
    if let Some(request) = Request::decode(packet) {
        let len = request.encode(packet.sequence, &mut wire).unwrap();
        assert_eq!(Request::decode(receive(&wire[..len]).packet().unwrap()), Some(request));
        assert_eq!(request.encode(packet.sequence, &mut wire[..usize::from(spare) % len]), None);
    }
    if let Some(reply) = Reply::decode(packet) {
        let len = reply.encode(packet.sequence, &mut wire).unwrap();
        assert_eq!(Reply::decode(receive(&wire[..len]).packet().unwrap()), Some(reply));
    }
});
