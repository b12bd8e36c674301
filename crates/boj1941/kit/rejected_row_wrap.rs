//! Wrong: takes seats n and n + 1 for neighbours even across the end of a row.

use std::collections::HashSet;

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap().replace('\n', "");
    let s_seats: u32 = text.match_indices('S').map(|(seat, _)| 1 << seat).sum();
    let mut groups: HashSet<u32> = (0..25).map(|seat| 1 << seat).collect();
    for _ in 1..7 {
        for group in std::mem::take(&mut groups) {
            let around = (group << 1 | group >> 1 | group << 5 | group >> 5) & !group;
            groups.extend((0..25).filter(|s| around >> s & 1 == 1).map(|s| group | 1 << s));
        }
    }
    println!("{}", groups.iter().filter(|&group| (group & s_seats).count_ones() >= 4).count());
}
