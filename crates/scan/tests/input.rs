use rstest::rstest;
use scan::{Input, Result};
use std::io::{self, Read};

/// Hands out a few bytes a read, so that pieces end inside every token and character.
struct Trickle<'a>(&'a [u8], usize);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(&mut buffer[..self.1])
    }
}

/// What `read` makes of `bytes`, which must not depend on how they arrive.
fn outcome(bytes: &[u8], read: impl Fn(&mut Input) -> Result<String>) -> String {
    let show = |mut input: Input| read(&mut input).unwrap_or_else(|error| error.to_string());
    let whole = show(Input::new(bytes));
    for step in 1..6 {
        assert_eq!(show(Input::new(Trickle(bytes, step))), whole, "{step} bytes a read");
    }
    whole
}

fn sample(input: &mut Input) -> Result<String> {
    let (count, name) = (input.read::<u8>()?, input.read::<String>()?);
    let cells: String = input.cells(2, 3, "ab")?.into_iter().collect();
    if !input.at_end()? {
        return Err(input.unexpected("no more"));
    }
    Ok(format!("{count} {name} {cells}"))
}

const CLEAN: &str = "12 한😀\naba\nbba\n";

fn utf16(to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{}", CLEAN.replace('\n', "\r\n")).encode_utf16().flat_map(to_bytes).collect()
}

#[rstest]
#[case::clean(CLEAN.into())]
#[case::crlf(CLEAN.replace('\n', "\r\n").into())]
#[case::cr(CLEAN.replace('\n', "\r").into())]
#[case::no_final_newline(CLEAN.trim_end().into())]
#[case::bom(format!("\u{feff}{CLEAN}").into())]
#[case::utf16_le(utf16(u16::to_le_bytes))]
#[case::utf16_be(utf16(u16::to_be_bytes))]
#[case::blank_lines(CLEAN.replace('\n', "\n \n\n").into())]
#[case::spaces("\t12\u{a0}한😀 \n  a b\ta\u{a0}\n\u{3000}bba".into())]
#[case::upper_case(CLEAN.to_uppercase().into())]
#[case::ctrl_z(format!("{CLEAN}\x1a\r\n").into())]
fn every_way_of_saving_reads_the_same(#[case] bytes: Vec<u8>) {
    assert_eq!(outcome(&bytes, sample), "12 한😀 ababba");
}

#[rstest]
#[case(b"", "line 1, column 1: expected a value of type u8, found the end of the input")]
#[case(b"\r\n 256 x", "line 2, column 2: expected a value of type u8, found `256`")]
#[case(b"1", "line 1, column 2: expected a value of type String, found the end of the input")]
#[case(b"\x1b[m", "line 1, column 1: expected a value of type u8, found `<U+001B>[m`")]
#[case(b"1 x\nab\n", "line 2, column 3: expected a row of 3 cells (`a` or `b`), found only 2")]
#[case(b"1 x\nabab\n", "line 2, column 4: expected the row to end after 3 cells, found `b`")]
#[case("1 x\n\u{a0}a한a".as_bytes(), "line 2, column 3: expected `a` or `b`, found `한`")]
#[case(b"1 x\naaa\naaa\n\n end", "line 5, column 2: expected no more, found `end`")]
fn errors_name_place_and_cause(#[case] bytes: &[u8], #[case] message: &str) {
    assert_eq!(outcome(bytes, sample), message);
}

#[rstest]
#[case(b"1 x\na\0a\n", "line 2, column 2", "binary data")]
#[case(b"1 x\xff\xff\xff\xff\xff", "line 1, column 4", "binary data")]
#[case(b"1 \xed\x95", "line 1, column 3", "binary data")]
#[case(b"\xff", "line 1, column 1", "binary data")]
#[case(b"\xff\xfe1\0\x00\xd8", "line 1, column 2", "binary data")]
#[case(b"1 x\n\x1aaaa", "line 2, column 1", "Ctrl-Z before the end")]
fn what_is_no_text_is_refused(#[case] bytes: &[u8], #[case] place: &str, #[case] found: &str) {
    let expected = "expected text in UTF-8, or UTF-16 with a byte order mark";
    assert_eq!(outcome(bytes, sample), format!("{place}: {expected}, found {found}"));
}

#[rstest]
#[case("2\n a \n\nb", " a ||b|")]
#[case("2  \r\n\r\nb\r\n", "|b|")]
#[case("2 rest\nb\n", " rest|b|")]
#[case("2", "")]
fn lines_keep_their_spaces(#[case] text: &str, #[case] expected: &str) {
    let lines = |input: &mut Input| {
        input.read::<u8>()?;
        let mut joined = String::new();
        while let Some(line) = input.line()? {
            joined = joined + line + "|";
        }
        Ok(joined)
    };
    assert_eq!(outcome(text.as_bytes(), lines), expected);
}

#[test]
fn a_claimed_count_reserves_nothing() {
    assert!(Input::new(&b"1 2"[..]).read_many::<u64>(usize::MAX).is_err());
    assert!(Input::new(&b"ab\n"[..]).cells(usize::MAX, usize::MAX, "ab").is_err());
}

#[test]
fn numbers_survive_many_buffers() {
    let mut rng = fastrand::Rng::with_seed(4);
    let numbers: Vec<i64> = (0..20_000).map(|_| rng.i64(..) >> rng.u8(..64)).collect();
    let text = numbers.iter().map(i64::to_string).collect::<Vec<_>>().join("\n") + "\n  x";
    let mut input = Input::new(text.as_bytes());
    assert_eq!(input.read_many::<i64>(numbers.len()).unwrap(), numbers);
    assert!(input.read::<i64>().unwrap_err().to_string().starts_with("line 20001, column 3:"));
}
