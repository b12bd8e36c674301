use rstest::rstest;

const BOARD: &str = "###...###\n..oo.....\n.........\n.........\n###...###\n";

fn read(text: &str) -> scan::Result<Vec<boj9207::Board>> {
    boj9207::read_boards(&mut scan::Input::new(text.as_bytes()))
}

#[rstest]
#[case::no_blank_line(format!("2\n{BOARD}{BOARD}"))]
#[case::upper_case(format!("2\n{BOARD}\n{BOARD}").to_uppercase())]
#[case::spaced_out(format!(" 2 \n\n{BOARD}\n\n{BOARD}").replace('.', " . "))]
#[case::windows(format!("\u{feff}2\n{BOARD}\n{BOARD}\x1a").replace('\n', "\r\n"))]
fn untidy_input_reads_the_same(#[case] text: String) {
    assert_eq!(read(&text).unwrap(), read(&format!("2\n{BOARD}\n{BOARD}")).unwrap());
}

#[rstest]
#[case("empty", String::new(), (1, 1))]
#[case("no_count", BOARD.into(), (1, 1))]
#[case("negative_count", format!("-1\n{BOARD}"), (1, 1))]
#[case("overflowing_count", format!("{}\n{BOARD}", "9".repeat(30)), (1, 1))]
#[case("fewer_boards", format!("4000000000\n{BOARD}"), (7, 1))]
#[case("more_boards", format!("1\n{BOARD}\n{BOARD}"), (8, 1))]
#[case("short_row", format!("1\n{}", BOARD.replace("oo", "o")), (3, 9))]
#[case("long_row", format!("1\n{}", BOARD.replace("oo", "ooo")), (3, 10))]
#[case("stray_character", format!("1\n{}", BOARD.replace("oo", "o0")), (3, 4))]
fn bad_input_is_placed(#[case] name: &str, #[case] text: String, #[case] place: (u32, u32)) {
    let message = read(&text).unwrap_err().to_string();
    assert!(message.starts_with(&format!("line {}, column {}:", place.0, place.1)), "{message}");
    insta::assert_snapshot!(name, message);
}
