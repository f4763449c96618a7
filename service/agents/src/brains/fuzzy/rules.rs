//! Mamdani inference.

use navd_api::{FuzzyInsight, FuzzyReading};
use smallvec::SmallVec;

use super::sets::{Set, centroid};
use crate::brains::expr::Formula;
use crate::brains::memory::Inference;
use crate::brains::turn::Turn;

/// A compiled fuzzy system.
#[derive(Debug)]
pub(crate) struct Rules {
    pub(super) inputs: Vec<(Variable, Formula)>,
    pub(super) outputs: Vec<Output>,
    pub(super) rules: Vec<Rule>,
    pub(super) interval: f64,
}

#[derive(Debug)]
pub(super) struct Variable {
    pub name: String,
    pub set_names: Vec<String>,
    pub sets: Vec<Set>,
}

#[derive(Debug)]
pub(super) struct Rule {
    pub premise: Premise,
    pub weight: f64,
}

#[derive(Debug)]
pub(super) struct Output {
    pub variable: Variable,
    /// Its value while no rule bears on it.
    pub fallback: f64,
    /// The place of each rule that names it, and of the set that the rule names.
    pub conclusions: Vec<(usize, usize)>,
}

#[derive(Debug)]
pub(super) enum Premise {
    Is { input: usize, set: Set },
    Not(Box<Self>),
    All(Vec<Self>),
    Any(Vec<Self>),
}

type Degrees = SmallVec<[f64; 16]>;

impl Rules {
    /// Infers anew, if it is time to.
    pub fn update(&self, turn: &mut Turn) {
        if turn.memory.inference.is_some() && !turn.actor.scene.timestep.every(self.interval, turn.actor.body.key) {
            return;
        }
        let Inference { mut inputs, mut outputs } = turn.memory.inference.take().unwrap_or_default();
        inputs.clear();
        inputs.extend(self.inputs.iter().map(|(_, formula)| formula.value(turn)));
        let strengths = self.strengths(&inputs);
        outputs.clear();
        outputs.extend(
            self.outputs
                .iter()
                .map(|output| centroid(&output.variable.sets, &output.heights(&strengths)).unwrap_or(output.fallback)),
        );
        turn.memory.inference = Some(Inference { inputs, outputs });
    }

    /// Whether an inference from a snapshot has the right shape.
    pub fn could_give(&self, inference: &Inference) -> bool {
        inference.inputs.len() == self.inputs.len() && inference.outputs.len() == self.outputs.len()
    }

    pub fn explain(&self, inference: &Inference) -> FuzzyInsight {
        let strengths = self.strengths(&inference.inputs);
        let inputs = self.inputs.iter().zip(&inference.inputs).map(|((variable, _), &value)| {
            variable.reading(value, variable.sets.iter().map(|set| set.degree(value)).collect())
        });
        let outputs = (self.outputs.iter().zip(&inference.outputs))
            .map(|(output, &value)| output.variable.reading(value, output.heights(&strengths)));
        FuzzyInsight { inputs: inputs.collect(), outputs: outputs.collect(), rules: strengths.to_vec() }
    }

    fn strengths(&self, inputs: &[f64]) -> Degrees {
        self.rules.iter().map(|rule| rule.weight * rule.premise.degree(inputs)).collect()
    }
}

impl Output {
    /// Where each of its sets is cut off: at the strongest rule that names it.
    fn heights(&self, strengths: &[f64]) -> Degrees {
        let mut heights = Degrees::from_elem(0.0, self.variable.sets.len());
        for &(rule, set) in &self.conclusions {
            heights[set] = heights[set].max(strengths[rule]);
        }
        heights
    }
}

impl Variable {
    fn reading(&self, value: f64, degrees: Degrees) -> (String, FuzzyReading) {
        (self.name.clone(), FuzzyReading { value, sets: self.set_names.iter().cloned().zip(degrees).collect() })
    }
}

impl Premise {
    fn degree(&self, inputs: &[f64]) -> f64 {
        match self {
            Self::Is { input, set } => set.degree(inputs[*input]),
            Self::Not(inner) => 1.0 - inner.degree(inputs),
            Self::All(parts) => parts.iter().map(|part| part.degree(inputs)).fold(1.0, f64::min),
            Self::Any(parts) => parts.iter().map(|part| part.degree(inputs)).fold(0.0, f64::max),
        }
    }

    pub fn size(&self) -> usize {
        match self {
            Self::Is { .. } => 1,
            Self::Not(inner) => inner.size(),
            Self::All(parts) | Self::Any(parts) => parts.iter().map(Self::size).sum(),
        }
    }
}
