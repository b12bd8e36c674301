//! Decides `cfg` conditions as far as a bundle can: it is submitted, it is no test, and its features are fixed.

use syn::punctuated::Punctuated;
use syn::{Attribute, Expr, ExprLit, Lit, Meta, Token};

/// Whether code with these attributes is left out on every judge.
pub fn is_off(attributes: &[Attribute], features: &[String]) -> bool {
    attributes.iter().any(|attribute| {
        let condition = || evaluate(&attribute.parse_args().ok()?, features);
        attribute.path().is_ident("test")
            || (attribute.path().is_ident("cfg") && condition() == Some(false))
    })
}

/// Whether this is `#[cfg(submitted)]`, which no judge sets and so must go.
pub fn is_for_the_judge(attribute: &Attribute) -> bool {
    let is_it = |condition: syn::Ident| condition == "submitted";
    attribute.path().is_ident("cfg") && attribute.parse_args().is_ok_and(is_it)
}

/// `None` where it depends on the judge's machine.
fn evaluate(condition: &Meta, features: &[String]) -> Option<bool> {
    match (condition.path().get_ident()?.to_string().as_str(), condition) {
        ("test" | "doctest" | "doc", _) => Some(false),
        ("submitted", Meta::Path(_)) => Some(true),
        ("feature", Meta::NameValue(pair)) => Some(features.contains(&string(&pair.value)?)),
        (operator, Meta::List(list)) => {
            let parts =
                list.parse_args_with(Punctuated::<Meta, Token![,]>::parse_terminated).ok()?;
            let values: Vec<_> = parts.iter().map(|part| evaluate(part, features)).collect();
            let deciding = match operator {
                "not" => return values.first()?.map(|value| !value),
                "any" => true,
                "all" => false,
                _ => return None,
            };
            if values.contains(&Some(deciding)) {
                Some(deciding)
            } else {
                (!values.contains(&None)).then_some(!deciding)
            }
        }
        _ => None,
    }
}

pub fn string(expression: &Expr) -> Option<String> {
    match expression {
        Expr::Lit(ExprLit { lit: Lit::Str(text), .. }) => Some(text.value()),
        _ => None,
    }
}
