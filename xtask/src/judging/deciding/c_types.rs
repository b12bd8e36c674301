//! Which C types a program uses that hold less on this machine than on BOJ's.

/// The first of `narrow` that the code names outside its line comments.
pub fn first_used<'a>(code: &str, narrow: &[&'a str]) -> Option<&'a str> {
    let statements = code.lines().map(|line| line.split("//").next().unwrap_or_default());
    let is_separator = |symbol: char| !symbol.is_alphanumeric() && symbol != '_' && symbol != ' ';
    let is_of_a_width = |word: &str| word == "long" || word == "double";
    let mut types = Vec::new();
    for phrase in statements.flat_map(|line| line.split(is_separator)) {
        let words: Vec<&str> = phrase.split_whitespace().collect();
        types.extend(words.split(|word| !is_of_a_width(word)).map(|run| run.join(" ")));
    }
    narrow.iter().copied().find(|&narrow| types.iter().any(|used| used == narrow))
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    #[rstest]
    #[case("long w, h;", Some("long"))]
    #[case("vector<unsigned long> a; long long b;", Some("long"))]
    #[case("long f(long a, long b);", Some("long"))]
    #[case("pair<long, long> p;", Some("long"))]
    #[case("long  double x;", Some("long double"))]
    #[case("long long a; double longest; // a long list", None)]
    #[case("pair<long long, double> p;", None)]
    fn a_type_is_told_from_its_neighbours(#[case] code: &str, #[case] expected: Option<&str>) {
        assert_eq!(super::first_used(code, &["long", "long double"]), expected);
    }
}
