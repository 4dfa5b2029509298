//! What the scores of a match say. The two games of an opening are not independent, so everything
//! is taken over pairs.

/// The chance of each wrong verdict of the sequential test.
const ERROR_RATE: f64 = 0.05;
/// With fewer, the variance is too rough to decide by.
const FEWEST_PAIRS: usize = 30;

/// The first engine's mean score in each pair, from 0 to 1.
pub struct Scores(pub Vec<f64>);

impl Scores {
    fn count(&self) -> f64 {
        self.0.len() as f64
    }

    pub fn mean(&self) -> f64 {
        self.0.iter().sum::<f64>() / self.count()
    }

    fn variance(&self) -> f64 {
        let mean = self.mean();
        self.0.iter().map(|score| (score - mean).powi(2)).sum::<f64>() / (self.count() - 1.0)
    }

    /// Half the width of the 95% interval.
    pub fn error(&self) -> f64 {
        1.96 * (self.variance() / self.count()).sqrt()
    }

    /// The sequential probability ratio test (SPRT), in its normal approximation: whether the first
    /// engine is stronger by `gain` Elo and not by nothing. None until the scores decide.
    pub fn shows_gain(&self, gain: f64) -> Option<bool> {
        let (even, better) = (0.5, 1.0 / (1.0 + 10_f64.powf(-gain / 400.0)));
        let log_ratio = self.count() * (better - even) * (2.0 * self.mean() - even - better)
            / (2.0 * self.variance());
        let bound = ((1.0 - ERROR_RATE) / ERROR_RATE).ln();
        (self.0.len() >= FEWEST_PAIRS && log_ratio.abs() >= bound).then_some(log_ratio > 0.0)
    }
}

pub fn elo(score: f64) -> f64 {
    400.0 * (score / (1.0 - score)).log10()
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

    use super::*;

    #[test]
    fn the_sequential_test_errs_about_as_seldom_as_it_claims() {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        for (chance, is_gain) in [(0.5, false), (0.6, true)] {
            let mut verdict = || {
                let mut scores = Scores(Vec::new());
                loop {
                    let wins = [(); 2].map(|()| f64::from(rng.random_bool(chance)));
                    scores.0.push((wins[0] + wins[1]) / 2.0);
                    if let Some(verdict) = scores.shows_gain(elo(0.6)) {
                        return verdict;
                    }
                }
            };
            let errors = (0..400).filter(|_| verdict() != is_gain).count();
            assert!((4..=32).contains(&errors), "{errors} errors");
        }
    }
}
