#[allow(dead_code)]
#[path = "../kit/correct.rs"]
mod reference;

use boj1941::{explain, Class};
use grid::{CellSet, Gallery};
use rstest::rstest;

fn class(rows: &str) -> Class {
    Class::read(&mut scan::Input::new(rows.replace('/', "\n").as_bytes())).unwrap()
}

fn drawn(class: Class, limit: usize, width: usize) -> String {
    let mut text = Vec::new();
    explain(class, limit, &Gallery::new(width, false), &mut text).unwrap();
    String::from_utf8(text).unwrap()
}

#[rstest]
#[case("SSSSS/SSSSS/SSSSS/SSSSS/SSSSS", 3546)]
#[case("YYYYY/YYYYY/YYYYY/YYYYY/YYYYY", 0)]
#[case("SSYYY/SYYYY/YYSYY/YYYYY/YYYYY", 23)]
#[case("JJHHH/JHHHH/HHJHH/HHHHH/HHHHH", 23)]
#[case(" s s y y y //syyyy\r/yysyy/yyyyy/yyyyy/\x1a", 23)]
fn published_answers(#[case] rows: &str, #[case] answer: usize) {
    assert_eq!(class(rows).count_groups(), answer);
}

#[test]
fn random_boards_agree_with_the_plain_method() {
    let mut rng = fastrand::Rng::with_seed(7);
    for s_count in 0..=25 {
        let seats: CellSet = rng.choose_multiple(0..25, s_count).into_iter().collect();
        let is_s: Vec<bool> = (0..25).map(|seat| seats.contains(seat)).collect();
        let expected = reference::groups(&is_s);
        let mut groups: Vec<Vec<_>> =
            Class::new(seats).groups().map(|g| g.iter().collect()).collect();
        groups.sort();
        assert_eq!(Class::new(seats).count_groups(), expected.len(), "S on {seats:?}");
        assert_eq!(
            boj1941::Groups::list().won_in(Class::new(seats)),
            expected.len(),
            "S on {seats:?}"
        );
        assert!(groups == expected, "S on {seats:?}");
    }
}

#[test]
fn a_group_is_drawn_in_the_letters_of_the_input() {
    let text = drawn(class("HHHHH/JHJHJ/HHHHH/HJHHJ/HHHHH"), 50, 0);
    assert!(text.contains("\n.....\nJHJHJ\n.H...\n.J...\n.....\n\n"), "{text}");
    assert!(text.contains("\n.....\nJHJHJ\n....H\n....J\n.....\n\n"), "{text}");
    assert!(text.starts_with("group 1\n") && text.ends_with("\n\n2\n"), "{text}");
}

#[test]
fn the_trace_in_the_readme_is_real() {
    let trace = drawn(class("SSYYY/SYYYY/YYSYY/YYYYY/YYYYY"), 6, 80);
    assert!(include_str!("../README.md").contains(&trace), "it should be:\n{trace}");
}
