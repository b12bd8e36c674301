//! The engine for `testlib.h`'s stand-in, which links or loads this crate.
//!
//! Only numbers cross, so no pointer has to be trusted. Text goes in through `kit_push` and comes
//! out through `kit_byte`.

use super::{Call, Ending, Engine, Part, Pattern};
use std::cell::RefCell;

struct Link {
    engine: Engine,
    argument: Vec<u8>,
    result: Vec<u8>,
    /// The last few, with their text.
    patterns: Vec<(Vec<u8>, Pattern)>,
}

thread_local! {
    // Never dropped: C++ calls in for the last time after threads have cleaned up.
    static LINK: &'static RefCell<Link> = Box::leak(Box::new(RefCell::new(Link {
        engine: Engine::from_stdin(),
        argument: Vec::new(),
        result: Vec::new(),
        patterns: Vec::new(),
    })));
}

fn with_link<R>(work: impl FnOnce(&mut Link) -> R) -> R {
    LINK.with(|link| work(&mut link.borrow_mut()))
}

/// The line is in the upper half.
fn call(code: u64) -> Call {
    Call { line: (code >> 32) as u32, key: code as u32 }
}

#[no_mangle]
extern "C" fn kit_push(byte: u8) {
    with_link(|link| link.argument.push(byte));
}

#[no_mangle]
extern "C" fn kit_byte(index: u64) -> u8 {
    with_link(|link| link.result[index as usize])
}

/// Gives a site the name that was pushed.
#[no_mangle]
extern "C" fn kit_name(code: u64) {
    with_link(|Link { engine, argument, .. }| {
        let site = engine.site(call(code), Part::Value);
        engine.sites[site].log.name = String::from_utf8_lossy(argument).chars().take(24).collect();
        argument.clear();
    });
}

#[no_mangle]
extern "C" fn kit_int(code: u64, low: i64, high: i64) -> i64 {
    with_link(|link| link.engine.int(call(code), low.into(), high.into()) as i64)
}

#[no_mangle]
extern "C" fn kit_unsigned(code: u64, low: u64, high: u64) -> u64 {
    with_link(|link| link.engine.int(call(code), low.into(), high.into()) as u64)
}

/// The bounds and the result count in units of the last decimal.
#[no_mangle]
extern "C" fn kit_decimal(code: u64, low: i64, high: i64, decimals: u32) -> i64 {
    with_link(|Link { engine, .. }| {
        let value = engine.unprinted_int(call(code), low.into(), high.into());
        let mut digits = format!("{:01$}", value.abs(), decimals as usize + 1);
        if decimals > 0 {
            digits.insert(digits.len() - decimals as usize, '.');
        }
        let site = engine.site(call(code), Part::Value);
        engine.give(site, format!("{}{digits}", if value < 0 { "-" } else { "" }).as_bytes());
        value as i64
    })
}

#[no_mangle]
extern "C" fn kit_list(length: u64) {
    with_link(|link| link.engine.start_list(length, false));
}

/// Makes a token or a line to fit the pattern that was pushed, and returns its length.
#[no_mangle]
extern "C" fn kit_text(code: u64, is_line: bool) -> u64 {
    with_link(|Link { engine, argument, result, patterns }| {
        let nth = patterns.iter().position(|(text, _)| text == argument).unwrap_or_else(|| {
            patterns.truncate(16);
            patterns.push((argument.clone(), Pattern::parse(argument)));
            patterns.len() - 1
        });
        argument.clear();
        *result = engine.text(call(code), &patterns[nth].1, is_line);
        result.len() as u64
    })
}

/// What was pushed is a pattern of this length, and then a text.
#[no_mangle]
extern "C" fn kit_matches(length: u64) -> bool {
    let argument = with_link(|link| std::mem::take(&mut link.argument));
    let (pattern, text) = argument.split_at(length as usize);
    Pattern::parse(pattern).matches(text)
}

#[no_mangle]
extern "C" fn kit_character(code: u64) -> u8 {
    with_link(|link| link.engine.character(call(code)))
}

#[no_mangle]
extern "C" fn kit_take_back(byte: u8) {
    with_link(|link| link.engine.take_back(byte));
}

#[no_mangle]
extern "C" fn kit_put(byte: u8) {
    with_link(|link| link.engine.put(byte));
}

#[no_mangle]
extern "C" fn kit_skip_blanks() {
    with_link(|link| link.engine.skip_blanks());
}

#[no_mangle]
extern "C" fn kit_has_more(code: u64) -> bool {
    with_link(|link| link.engine.has_more(call(code)))
}

#[no_mangle]
extern "C" fn kit_refuse(line: u32) {
    with_link(|link| link.engine.refuse(line));
}

#[no_mangle]
extern "C" fn kit_finish(is_complete: bool) {
    let ending = if is_complete { Ending::Complete } else { Ending::Stopped };
    // Still borrowed if it is the engine that ends the process, which has then said all.
    let _ = LINK.with(|link| link.try_borrow().map(|link| link.engine.conclude(ending)));
}
