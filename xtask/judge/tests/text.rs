use judge::{decode, digest, visible};
use rstest::rstest;

#[rstest]
#[case::utf8("똠 1\n2\n".as_bytes())]
#[case::bom_and_crlf("\u{feff}똠 1\r\n2\r\n".as_bytes())]
#[case::cr("똠 1\r2\r".as_bytes())]
#[case::cp949(b"\x8c\x63 1\r\n2\n")]
#[case::utf16_le(b"\xff\xfe\x20\xb6 \x001\0\r\0\n\x002\0\n\0")]
#[case::utf16_be(b"\xfe\xff\xb6\x20\0 \x001\0\n\x002\0\n")]
fn every_encoding_becomes_utf8_with_lf(#[case] bytes: &[u8]) {
    assert_eq!(decode(bytes).unwrap(), "똠 1\n2\n");
}

#[rstest]
#[case(b"1\n2\xff\xff", "line 2, column 2:")]
#[case(b"1\0\n\0", "line 1, column 2:")]
#[case(b"\xff\xfe1\0\n", "line 1, column 2:")]
fn what_is_no_text_is_placed(#[case] bytes: &[u8], #[case] place: &str) {
    assert!(decode(bytes).unwrap_err().to_string().starts_with(place));
}

#[test]
fn nothing_stays_invisible() {
    let shown = visible("\\'한─\0\t\x1b\x7f\u{9b}\u{a0}\u{200b}\u{202e}\u{3164}\u{feff}\u{ffff}");
    let codes = "<U+007F><U+009B><U+00A0><U+200B><U+202E><U+3164><U+FEFF><U+FFFF>";
    assert_eq!(shown, format!("\\'한─␀␉␛{codes}"));
}

#[test]
fn the_digest_is_sha256() {
    assert!(digest(b"abc").starts_with("ba7816bf8f01cfea414140de5dae2223"));
}
