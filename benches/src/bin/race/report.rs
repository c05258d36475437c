//! Each ratio and the geometric means, beside their allowances.

use crate::row::{CLASSES, Row};
use std::collections::BTreeMap;

/// Prints the rows, the means of each backend, and then those of all. A miss is an error.
pub fn print(rows: &[Row<'_>]) -> Result<(), String> {
    let widths = rows.iter().map(|row| row.subject.to_string().len());
    let width = widths.max().unwrap_or_default();
    println!(
        "{:width$}  bytes  released ns   current ns  ratio  limit",
        "subject"
    );
    for row in rows {
        let (subject, length, [released, current]) = (row.subject, row.length, row.seconds);
        println!(
            "{subject:width$} {length:6} {:12.1} {:12.1} {:6.3} {:6.2}  {}",
            released * 1e9,
            current * 1e9,
            row.ratio(),
            row.class.each,
            if row.is_excused() {
                "excused"
            } else {
                verdict(row.is_missed())
            },
        );
    }

    let mut missed_means = 0;
    for class in CLASSES {
        let mut by_backend = BTreeMap::<_, Vec<_>>::new();
        for row in rows
            .iter()
            .filter(|row| row.class == class && !row.is_excused())
        {
            let backend = row.subject.implementation.to_string();
            by_backend.entry(backend).or_default().push(row.ratio());
        }
        let all: Vec<_> = by_backend.values().flatten().copied().collect();
        if all.is_empty() {
            continue;
        }
        let (mean, limit) = (geometric_mean(&all), class.mean);
        missed_means += usize::from(mean > limit);
        println!(
            "\n{}: the geometric mean of {} rows is {mean:.3}, and its limit {limit:.2}  {}",
            class.name,
            all.len(),
            verdict(mean > limit),
        );
        for (backend, ratios) in by_backend {
            println!("  {backend:12} {:.3}", geometric_mean(&ratios));
        }
    }

    match (
        rows.iter().filter(|row| row.is_missed()).count(),
        missed_means,
    ) {
        (0, 0) => Ok(()),
        (missed_rows, _) => Err(format!(
            "{missed_rows} of {} rows and {missed_means} means missed; on a shared machine, repeat before believing it",
            rows.len()
        )),
    }
}

fn verdict(missed: bool) -> &'static str {
    if missed { "MISSED" } else { "met" }
}

fn geometric_mean(ratios: &[f64]) -> f64 {
    let logarithms: f64 = ratios.iter().map(|ratio| ratio.ln()).sum();
    (logarithms / ratios.len() as f64).exp()
}
