//! The plain method: try all 480,700 ways to choose 7 of 25 seats, and walk each with a BFS.

use std::io::{read_to_string, stdin};

fn is_connected(seats: &[usize]) -> bool {
    let mut reached = vec![seats[0]];
    let mut next = 0;
    while let Some(&here) = reached.get(next) {
        for &seat in seats {
            let distance = (here / 5).abs_diff(seat / 5) + (here % 5).abs_diff(seat % 5);
            if distance == 1 && !reached.contains(&seat) {
                reached.push(seat);
            }
        }
        next += 1;
    }
    reached.len() == seats.len()
}

fn choose(is_s: &[bool], chosen: &mut Vec<usize>, found: &mut Vec<Vec<usize>>) {
    if chosen.len() == 7 {
        if chosen.iter().filter(|&&seat| is_s[seat]).count() >= 4 && is_connected(chosen) {
            found.push(chosen.clone());
        }
        return;
    }
    for seat in chosen.last().map_or(0, |last| last + 1)..25 {
        chosen.push(seat);
        choose(is_s, chosen, found);
        chosen.pop();
    }
}

pub fn groups(is_s: &[bool]) -> Vec<Vec<usize>> {
    let mut found = Vec::new();
    choose(is_s, &mut Vec::new(), &mut found);
    found
}

fn main() {
    let text = read_to_string(stdin()).unwrap();
    let is_s: Vec<bool> = text.split_whitespace().flat_map(str::chars).map(|c| c == 'S').collect();
    println!("{}", groups(&is_s).len());
}
