//! Wrong: walks paths of 7 seats, but no path covers a T or a cross.

use std::collections::HashSet;

fn walk(here: usize, path: u32, paths: &mut HashSet<u32>) {
    if path.count_ones() == 7 {
        paths.insert(path);
        return;
    }
    for next in (0..25).filter(|next| path >> next & 1 == 0) {
        if (here / 5).abs_diff(next / 5) + (here % 5).abs_diff(next % 5) == 1 {
            walk(next, path | 1 << next, paths);
        }
    }
}

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap().replace('\n', "");
    let s_seats: u32 = text.match_indices('S').map(|(seat, _)| 1 << seat).sum();
    let mut paths = HashSet::new();
    (0..25).for_each(|start| walk(start, 1 << start, &mut paths));
    println!("{}", paths.iter().filter(|&path| (path & s_seats).count_ones() >= 4).count());
}
