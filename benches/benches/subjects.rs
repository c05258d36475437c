//! Criterion benchmarks of every subject, named `algorithm/operation/implementation/length`.

use bitlane_benches::{Subject, agreement, peers, subjects};
use criterion::{Bencher, BenchmarkId, Criterion, SamplingMode, Throughput};
use std::time::Duration;

const LENGTHS: [usize; 7] = [16, 64, 256, 1 << 10, 16 << 10, 128 << 10, 1 << 20];

fn bench(subject: &Subject, length: usize) -> impl FnMut(&mut Bencher<'_>) {
    // Set up on first use, so that benchmarks which are filtered out cost nothing.
    let mut job = None;
    move |bencher| {
        let job = job.get_or_insert_with(|| subject.job(length));
        bencher.iter_custom(|calls| job.time(calls));
    }
}

fn main() {
    let mut criterion = Criterion::default()
        .sample_size(20)
        .warm_up_time(Duration::from_millis(100))
        .measurement_time(Duration::from_millis(400))
        .nresamples(10_000)
        .configure_from_args();
    let subjects = subjects();
    agreement::check(&subjects, &agreement::LENGTHS).unwrap();
    peers::absent().iter().for_each(|peer| eprintln!("{peer}"));
    for rivals in subjects.chunk_by(Subject::does_the_work_of) {
        let name = format!("{}/{}", rivals[0].algorithm, rivals[0].operation);
        let mut group = criterion.benchmark_group(name);
        group.sampling_mode(SamplingMode::Flat);
        for subject in rivals {
            let implementation = subject.implementation.to_string();
            if !subject.has_length() {
                group.bench_function(implementation, bench(subject, 0));
                continue;
            }
            for length in LENGTHS {
                group.throughput(Throughput::Bytes(length as u64));
                let id = BenchmarkId::new(&implementation, length);
                group.bench_function(id, bench(subject, length));
            }
        }
        group.finish();
    }
    criterion.final_summary();
}
