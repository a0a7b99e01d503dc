//! Particles without state. They keep their true speeds, and it is their births that loop.
//!
//! Each particle has a *rank* from 0 to 1, from which the effect takes whatever decides its
//! lifetime (depth, say). Ranks are cut into cohorts, and each cohort is born a whole number of
//! times a period. The living are then a range of birth numbers: nothing is stored per particle,
//! and a loop of a day costs no more than one of a second.

use crate::{
    hash::Key,
    math::lerp,
    time::{Oscillator, Period, Ticks},
};

/// Particles handed over at a time: enough for loops over them to vectorise.
pub const BATCH: usize = 64;
const COHORTS: usize = 64;

/// How long a particle lasts, in seconds.
#[derive(Clone, Copy, Debug)]
pub struct Lifetime {
    /// The mean time that it spends on screen.
    pub on_screen: f32,
    /// An age past which none shows.
    pub longest: f32,
}

/// Some of the particles at one moment. A few are not yet born, or too old: the effect must put
/// those out of sight. Entries from `len` on hold harmless leftovers.
pub struct Batch {
    /// How many entries count.
    pub len: usize,
    /// The index to hash each particle's traits by. It recurs with the period.
    pub id: [u32; BATCH],
    /// From 0 to 1.
    pub rank: [f32; BATCH],
    /// Seconds since birth.
    pub age: [f32; BATCH],
}

struct Cohort {
    key: Key,
    ranks: (f32, f32),
    births: Oscillator,
    /// How many earlier births may still be alive.
    elders: u64,
}

/// Every particle of a layer, at every time.
pub struct Population {
    cohorts: Vec<Cohort>,
    rank_key: Key,
    delay_key: Key,
    on_screen: f64,
}

impl Population {
    /// About `count` particles on screen, their ranks uniform. `lifetime` is asked for each rank.
    pub fn new(key: Key, period: Period, count: f64, lifetime: impl Fn(f32) -> Lifetime) -> Self {
        let mut cohorts = Vec::new();
        let mut on_screen = 0.0;
        for index in 0..COHORTS {
            let ranks = (index as f32 / COHORTS as f32, (index + 1) as f32 / COHORTS as f32);
            let lifetimes = [0.0, 0.125, 0.375, 0.625, 0.875, 1.0]
                .map(|share| lifetime(lerp(ranks.0, ranks.1, share)));
            let mean_seconds =
                lifetimes[1..5].iter().map(|life| f64::from(life.on_screen)).sum::<f64>() / 4.0;
            let longest = lifetimes.iter().map(|life| life.longest).fold(0.0, f32::max);
            // What rounding takes from one cohort goes to the next.
            let wanted = count * (index + 1) as f64 / COHORTS as f64 - on_screen;
            let per_birth = mean_seconds / period.seconds();
            let births = period.divided((wanted / per_birth).round() as u64);
            if births.cycles() > 0 {
                on_screen += births.cycles() as f64 * per_birth;
                let elders = (f64::from(longest) * births.hertz()).ceil() as u64;
                cohorts.push(Cohort { key: key.numbered(index as u64), ranks, births, elders });
            }
        }
        Self::of(key, cohorts, on_screen)
    }

    /// Rare things, one for each cycle of `births`, that last `life` seconds.
    pub fn of_events(key: Key, births: Oscillator, life: f32) -> Self {
        let alive = f64::from(life) * births.hertz();
        let cohort = Cohort { key, ranks: (0.0, 1.0), births, elders: alive.ceil() as u64 };
        Self::of(key, (alive > 0.0).then_some(cohort).into_iter().collect(), alive)
    }

    fn of(key: Key, cohorts: Vec<Cohort>, on_screen: f64) -> Self {
        Self { cohorts, rank_key: key.named("rank"), delay_key: key.named("delay"), on_screen }
    }

    /// The mean number on screen. A short loop cannot give every count.
    pub fn on_screen(&self) -> f64 {
        self.on_screen
    }

    /// Visits all that may be alive at `time`: the lowest ranks first, then the oldest.
    #[inline(always)]
    pub fn visit(&self, time: Ticks, mut visit: impl FnMut(&Batch)) {
        let mut batch = Batch { len: 0, id: [0; BATCH], rank: [0.0; BATCH], age: [0.0; BATCH] };
        for cohort in &self.cohorts {
            let (cycles, interval) = (cohort.births.cycles(), cohort.births.hertz().recip() as f32);
            let (newest, progress) = cohort.births.position(time);
            let mut birth = (newest + cycles - cohort.elders % cycles) % cycles;
            let mut left = cohort.elders + 1;
            while left > 0 {
                let run = left.min(cycles - birth).min((BATCH - batch.len) as u64) as usize;
                let slots = batch.len..batch.len + run;
                let (ids, ranks, ages) = (
                    &mut batch.id[slots.clone()],
                    &mut batch.rank[slots.clone()],
                    &mut batch.age[slots],
                );
                for offset in 0..run {
                    let id = cohort.key.bits((birth as u32).wrapping_add(offset as u32));
                    let later_births = (left as i32 - 1 - offset as i32) as f32;
                    ids[offset] = id;
                    ranks[offset] = self.rank_key.between(id, cohort.ranks.0, cohort.ranks.1);
                    ages[offset] =
                        (later_births + (progress as f32 - self.delay_key.unit(id))) * interval;
                }
                (batch.len, left, birth) =
                    (batch.len + run, left - run as u64, (birth + run as u64) % cycles);
                if batch.len == BATCH {
                    visit(&batch);
                    batch.len = 0;
                }
            }
        }
        if batch.len > 0 {
            visit(&batch);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn living(population: &Population, seconds: f64) -> Vec<(u32, f32)> {
        let mut living = Vec::new();
        population.visit(Ticks::from_seconds(seconds), |batch| {
            let alive = (0..batch.len)
                .filter(|&at| (0.0..life(batch.rank[at]).longest).contains(&batch.age[at]));
            living.extend(alive.map(|at| (batch.id[at], batch.age[at])));
        });
        living
    }

    fn life(rank: f32) -> Lifetime {
        Lifetime { on_screen: lerp(2.0, 30.0, rank), longest: lerp(2.0, 30.0, rank) }
    }

    #[test]
    fn the_count_holds_in_loops_shorter_and_longer_than_a_life() {
        for period in ["1", "10", "1h", "off"] {
            let population = Population::new(Key::new(1), period.parse().unwrap(), 2000.0, life);
            let count = living(&population, 123.4).len();
            assert!((1940..2060).contains(&count), "loop {period}: {count}");
        }
    }

    #[test]
    fn particles_age_at_the_true_rate_across_the_seam() {
        let population = Population::new(Key::new(1), Period::DEFAULT, 500.0, life);
        let after = living(&population, 10.05);
        for (id, age) in living(&population, 9.95).into_iter().filter(|&(_, age)| age < 1.8) {
            assert!(
                after.iter().any(|&later| later.0 == id && (later.1 - age - 0.1).abs() < 1e-4),
                "{id}"
            );
        }
    }
}
