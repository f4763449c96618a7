//! Checks a fuzzy system, and reads its premises.

use std::collections::BTreeMap;

use navd_api::{FuzzyRule, FuzzySet, FuzzySystem};
use navgen::{Error, Result};

use super::rules::{Output, Premise, Rule, Rules, Variable};
use super::sets::Set;
use crate::brains::budget::Budget;
use crate::brains::expr::{Scope, Type};
use crate::brains::names::{each_value, position};
use crate::brains::tokens::{Token, Tokens, check_word};
use crate::validate;

/// The most sets of one variable. A centroid takes time that grows faster than their number.
const MOST_SETS: usize = 16;

impl Rules {
    pub fn new(system: &FuzzySystem, scope: Scope, budget: &mut Budget) -> Result<Self> {
        validate::amount(system.interval, "/interval")?;
        let inputs = each_value(&system.inputs, |name, input| {
            let value = budget.quantity(scope, &input.value, Type::Number).map_err(|error| error.under("/value"))?;
            budget.spend(input.sets.len())?;
            Ok((Variable::new(name, &input.sets)?, value))
        });
        let inputs = inputs.map_err(|error| error.under("/inputs"))?;
        let outputs = each_value(&system.outputs, |name, output| {
            validate::number(output.fallback, "/fallback")?;
            let variable = Variable::new(name, &output.sets)?;
            budget.spend(4 * variable.sets.len().pow(2))?;
            Ok(Output { variable, fallback: output.fallback, conclusions: Vec::new() })
        });
        let outputs = outputs.map_err(|error| error.under("/outputs"))?;
        let mut compiled = Self { inputs, outputs, rules: Vec::new(), interval: system.interval };
        validate::each(&system.rules, "/rules", |given| {
            let (rule, conclusions) = compiled.rule(given)?;
            budget.spend(rule.premise.size() + compiled.outputs.len())?;
            for (output, set) in conclusions {
                compiled.outputs[output].conclusions.push((compiled.rules.len(), set));
            }
            compiled.rules.push(rule);
            Ok(())
        })?;
        Ok(compiled)
    }

    /// A rule, and the places of each output and set that it names.
    fn rule(&self, given: &FuzzyRule) -> Result<(Rule, Vec<(usize, usize)>)> {
        let weight = given.weight.unwrap_or(1.0);
        if !(0.0..=1.0).contains(&weight) {
            return Err(Error::invalid("/weight", format!("must be from 0 to 1, not {weight:?}")));
        }
        if given.then.is_empty() {
            return Err(Error::invalid("/then", "must name at least one output"));
        }
        let premise = Tokens::new(&given.when).and_then(|mut tokens| {
            let premise = self.any(&mut tokens)?;
            tokens.finish().map(|()| premise)
        });
        let conclusions = each_value(&given.then, |name, set| {
            let output = position("fuzzy output", name, self.outputs.iter().map(|output| &output.variable.name))?;
            Ok((output, position("set", set, self.outputs[output].variable.set_names.iter())?))
        });
        let premise = premise.map_err(|error| error.under("/when"))?;
        Ok((Rule { premise, weight }, conclusions.map_err(|error| error.under("/then"))?))
    }

    fn any(&self, tokens: &mut Tokens) -> Result<Premise> {
        let all = |tokens: &mut Tokens| joined(tokens, "and", |tokens| self.atom(tokens)).map(Premise::All);
        joined(tokens, "or", all).map(Premise::Any)
    }

    fn atom(&self, tokens: &mut Tokens) -> Result<Premise> {
        match tokens.take()? {
            Token::Symbol("not") => Ok(Premise::Not(tokens.nested(|tokens| self.atom(tokens))?.into())),
            Token::Symbol("(") => {
                let inner = tokens.nested(|tokens| self.any(tokens))?;
                tokens.expect(")").map(|()| inner)
            }
            Token::Word(name) => {
                let input = position("fuzzy input", name, self.inputs.iter().map(|(variable, _)| &variable.name));
                let input = input.map_err(|error| tokens.fault(error.detail))?;
                tokens.expect("is")?;
                let (variable, is_negated) = (&self.inputs[input].0, tokens.skip("not"));
                let Token::Word(name) = tokens.take()? else { return Err(tokens.expected("the name of a set")) };
                let set =
                    position("set", name, variable.set_names.iter()).map_err(|error| tokens.fault(error.detail))?;
                let is = Premise::Is { input, set: variable.sets[set] };
                Ok(if is_negated { Premise::Not(is.into()) } else { is })
            }
            _ => Err(tokens.expected("the name of an input")),
        }
    }
}

/// One part or more, with a word between each two.
fn joined(tokens: &mut Tokens, word: &str, part: impl Fn(&mut Tokens) -> Result<Premise>) -> Result<Vec<Premise>> {
    let mut parts = vec![part(tokens)?];
    while tokens.skip(word) {
        parts.push(part(tokens)?);
    }
    Ok(parts)
}

impl Variable {
    fn new(name: &str, given: &BTreeMap<String, FuzzySet>) -> Result<Self> {
        check_word(name)?;
        if given.is_empty() {
            return Err(Error::invalid("/sets", "must hold at least one set"));
        }
        if given.len() > MOST_SETS {
            return Err(Error::limit("/sets", format!("{} sets", given.len()), "fuzzy_sets", MOST_SETS));
        }
        let sets = each_value(given, |name, set| check_word(name).and_then(|()| Set::new(set)));
        let sets = sets.map_err(|error| error.under("/sets"))?;
        Ok(Self { name: name.to_owned(), set_names: given.keys().cloned().collect(), sets })
    }
}
