//! testlib's patterns, such as `[a-z]{1,10}` and `add|remove`. Spaces in them count only if escaped.

use std::iter::Peekable;
use std::slice::Iter;

pub struct Pattern {
    pub choices: Vec<Vec<Piece>>,
}

pub struct Piece {
    pub atom: Atom,
    pub least: u64,
    pub most: Option<u64>,
}

pub enum Atom {
    Class(Vec<u8>),
    Group(Pattern),
}

impl Piece {
    fn once(atom: Atom) -> Piece {
        Piece { atom, least: 1, most: Some(1) }
    }
}

impl Pattern {
    pub fn word(alphabet: &str, least: usize, most: usize) -> Pattern {
        let piece = Piece {
            atom: Atom::Class(alphabet.into()),
            least: least as u64,
            most: Some(most as u64),
        };
        Pattern { choices: vec![vec![piece]] }
    }

    pub fn one_of(words: &[&str]) -> Pattern {
        let spelt =
            |word: &&str| word.bytes().map(|byte| Piece::once(Atom::Class(vec![byte]))).collect();
        Pattern { choices: words.iter().map(spelt).collect() }
    }

    pub fn parse(text: &[u8]) -> Pattern {
        let mut tokens = Vec::new();
        let mut bytes = text.iter().copied();
        while let Some(byte) = bytes.next() {
            match byte {
                b'\\' => tokens.extend(bytes.next().map(Token::Escaped)),
                b' ' => {}
                _ => tokens.push(Token::Plain(byte)),
            }
        }
        Parser(tokens.iter().peekable()).choices()
    }

    pub fn matches(&self, text: &[u8]) -> bool {
        self.ends(text, &[0]).contains(&text.len())
    }

    /// Where a match can end that starts at one of `starts`.
    fn ends(&self, text: &[u8], starts: &[usize]) -> Vec<usize> {
        let through = |pieces: &Vec<Piece>| {
            pieces.iter().fold(starts.to_vec(), |at, piece| piece.ends(text, at))
        };
        let mut ends: Vec<usize> = self.choices.iter().flat_map(through).collect();
        ends.sort_unstable();
        ends.dedup();
        ends
    }
}

impl Piece {
    fn ends(&self, text: &[u8], mut reached: Vec<usize>) -> Vec<usize> {
        let mut ends = Vec::new();
        for count in 0..=self.most.unwrap_or(u64::MAX).min(self.least.max(text.len() as u64)) {
            if count >= self.least {
                ends.extend(&reached);
            }
            if reached.is_empty() {
                break;
            }
            reached = match &self.atom {
                Atom::Group(inner) => inner.ends(text, &reached),
                Atom::Class(class) => {
                    reached.retain(|&at| text.get(at).is_some_and(|byte| class.contains(byte)));
                    reached.into_iter().map(|at| at + 1).collect()
                }
            };
        }
        ends
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Token {
    Plain(u8),
    Escaped(u8),
}

struct Parser<'a>(Peekable<Iter<'a, Token>>);

impl Parser<'_> {
    fn takes(&mut self, byte: u8) -> bool {
        self.0.next_if_eq(&&Token::Plain(byte)).is_some()
    }

    fn byte(&mut self) -> Option<u8> {
        self.0.next().map(|&(Token::Plain(byte) | Token::Escaped(byte))| byte)
    }

    /// Up to the closing bracket, or the end.
    fn choices(&mut self) -> Pattern {
        let mut choices = Vec::new();
        let mut pieces = Vec::new();
        while self.0.peek().is_some() && !self.takes(b')') {
            let atom = if self.takes(b'|') {
                choices.push(std::mem::take(&mut pieces));
                continue;
            } else if self.takes(b'(') {
                Atom::Group(self.choices())
            } else if self.takes(b'[') {
                Atom::Class(self.class())
            } else {
                Atom::Class(self.byte().into_iter().collect())
            };
            pieces.push(self.repeated(atom));
        }
        choices.push(pieces);
        Pattern { choices }
    }

    fn class(&mut self) -> Vec<u8> {
        let is_negated = self.takes(b'^');
        let mut listed = [false; 256];
        while !self.takes(b']') {
            let Some(first) = self.byte() else { break };
            let mut last = first;
            if self.takes(b'-') {
                match self.0.peek() {
                    Some(Token::Plain(b']')) | None => listed[usize::from(b'-')] = true,
                    _ => last = self.byte().unwrap_or(first),
                }
            }
            (first..=last).for_each(|byte| listed[usize::from(byte)] = true);
        }
        // Of all that a class allows, only printable ASCII is ever made.
        (b' '..=b'~').filter(|&byte| listed[usize::from(byte)] != is_negated).collect()
    }

    fn repeated(&mut self, atom: Atom) -> Piece {
        if self.takes(b'{') {
            let least = self.number().unwrap_or(0);
            let most = if self.takes(b',') { self.number() } else { Some(least) };
            self.takes(b'}');
            return Piece { atom, least, most };
        }
        let signs = [(b'?', 0, Some(1)), (b'*', 0, None), (b'+', 1, None)];
        match signs.into_iter().find(|&(sign, ..)| self.takes(sign)) {
            Some((_, least, most)) => Piece { atom, least, most },
            None => Piece::once(atom),
        }
    }

    fn number(&mut self) -> Option<u64> {
        let mut digits = String::new();
        while let Some(&Token::Plain(digit)) =
            self.0.next_if(|t| matches!(t, Token::Plain(b'0'..=b'9')))
        {
            digits.push(digit.into());
        }
        digits.parse().ok()
    }
}

#[test]
fn patterns_mean_what_they_do_in_testlib() {
    let table = [
        ("[a-c]{2, 3}", "abc", "abca"),
        ("add|remove", "remove", "addremove"),
        ("-?[1-9][0-9]*", "-10", "01"),
        ("[CD]([1-9]|1[0-3])", "D12", "D14"),
        ("[a\\ \\-]+", "a -", "b"),
        ("[^0-9]{1}", "~", "5"),
        ("[+-]\\.", "-.", ",."),
    ];
    for (pattern, good, bad) in table {
        let parsed = Pattern::parse(pattern.as_bytes());
        assert!(parsed.matches(good.as_bytes()) && !parsed.matches(bad.as_bytes()), "{pattern}");
    }
}
