//! Reads a formula by recursive descent, from the loosest operator to the tightest, and checks its types.

use navgen::Result;

use super::formula::{Formula, Text, Type};
use super::words::{self, FUNCTIONS, OF_STATE, WORDS};
use crate::brains::blackboard::{Entry, Layout};
use crate::brains::names::{position, unknown};
use crate::brains::tokens::{Token, Tokens};
use crate::validate::LARGEST;

type Operator = (&'static str, fn(f64, f64) -> f64);

const SUMS: [Operator; 2] = [("+", |a, b| a + b), ("-", |a, b| a - b)];
const PRODUCTS: [Operator; 2] = [("*", |a, b| a * b), ("/", |a, b| a / b)];
const OF_TWO: [Operator; 2] = [("min", f64::min), ("max", f64::max)];
const COMPARISONS: [Operator; 6] = [
    ("<", |a, b| (a < b).into()),
    ("<=", |a, b| (a <= b).into()),
    (">", |a, b| (a > b).into()),
    (">=", |a, b| (a >= b).into()),
    ("==", |a, b| (a == b).into()),
    ("!=", |a, b| (a != b).into()),
];

/// The names that a formula may use, besides the built-in words.
#[derive(Clone, Copy)]
pub(crate) struct Scope<'a> {
    pub blackboard: &'a Layout,
    /// None in the inputs of the fuzzy rules themselves.
    pub fuzzy_outputs: Option<&'a [String]>,
    pub is_in_machine: bool,
}

enum Term {
    Formula(Type, Formula),
    Text(Text),
}

impl Scope<'_> {
    pub fn parse(&self, text: &str, wanted: Type) -> Result<Formula> {
        let mut tokens = Tokens::new(text)?;
        let term = self.any(&mut tokens)?;
        tokens.finish()?;
        term.of(wanted, &tokens)
    }

    fn any(&self, tokens: &mut Tokens) -> Result<Term> {
        self.connect(tokens, "or", Formula::Or, Self::all)
    }

    fn all(&self, tokens: &mut Tokens) -> Result<Term> {
        self.connect(tokens, "and", Formula::And, Self::negation)
    }

    fn connect(
        &self,
        tokens: &mut Tokens,
        word: &str,
        join: fn(Box<[Formula; 2]>) -> Formula,
        side: fn(&Self, &mut Tokens) -> Result<Term>,
    ) -> Result<Term> {
        let mut term = side(self, tokens)?;
        while tokens.skip(word) {
            let sides = [term.of(Type::Condition, tokens)?, side(self, tokens)?.of(Type::Condition, tokens)?];
            term = Term::Formula(Type::Condition, join(sides.into()));
        }
        Ok(term)
    }

    fn negation(&self, tokens: &mut Tokens) -> Result<Term> {
        if !tokens.skip("not") {
            return self.comparison(tokens);
        }
        let inner = tokens.nested(|tokens| self.negation(tokens))?.of(Type::Condition, tokens)?;
        Ok(Term::Formula(Type::Condition, Formula::Not(inner.into())))
    }

    fn comparison(&self, tokens: &mut Tokens) -> Result<Term> {
        let left = self.sum(tokens)?;
        let Some((symbol, compare)) = COMPARISONS.into_iter().find(|(symbol, _)| tokens.skip(symbol)) else {
            return Ok(left);
        };
        let is_equality = matches!(symbol, "==" | "!=");
        let formula = match (left, self.sum(tokens)?) {
            (Term::Text(left), Term::Text(right)) if is_equality => {
                let same = Formula::SameText([left, right].into());
                if symbol == "==" { same } else { Formula::Not(same.into()) }
            }
            (Term::Formula(Type::Condition, left), right) if is_equality => {
                Formula::Operator(compare, [left, right.of(Type::Condition, tokens)?].into())
            }
            (left, right) => {
                Formula::Operator(compare, [left.of(Type::Number, tokens)?, right.of(Type::Number, tokens)?].into())
            }
        };
        Ok(Term::Formula(Type::Condition, formula))
    }

    fn sum(&self, tokens: &mut Tokens) -> Result<Term> {
        self.calculate(tokens, SUMS, |scope, tokens| scope.calculate(tokens, PRODUCTS, Self::atom))
    }

    fn calculate(
        &self,
        tokens: &mut Tokens,
        operators: [Operator; 2],
        side: fn(&Self, &mut Tokens) -> Result<Term>,
    ) -> Result<Term> {
        let mut term = side(self, tokens)?;
        while let Some((_, apply)) = operators.into_iter().find(|(symbol, _)| tokens.skip(symbol)) {
            let sides = [term.of(Type::Number, tokens)?, side(self, tokens)?.of(Type::Number, tokens)?];
            term = Term::Formula(Type::Number, Formula::Operator(apply, sides.into()));
        }
        Ok(term)
    }

    fn atom(&self, tokens: &mut Tokens) -> Result<Term> {
        match tokens.take()? {
            Token::Number(number) if number <= LARGEST => Ok(Term::Formula(Type::Number, Formula::Constant(number))),
            Token::Number(_) => Err(tokens.fault(format_args!("a number is at most {LARGEST:e}"))),
            Token::Text(text) => Ok(Term::Text(Text::Constant(text.to_owned()))),
            Token::Symbol("-") => {
                let inner = tokens.nested(|tokens| self.atom(tokens))?.of(Type::Number, tokens)?;
                Ok(Term::Formula(Type::Number, Formula::Operator(|a, b| a - b, [Formula::Constant(0.0), inner].into())))
            }
            Token::Symbol("(") => {
                let inner = tokens.nested(|tokens| self.any(tokens))?;
                tokens.expect(")").map(|()| inner)
            }
            Token::Word(word) => self.word(word, tokens),
            Token::Symbol(_) | Token::End => Err(tokens.expected("a word or a number")),
        }
    }

    fn word(&self, word: &str, tokens: &mut Tokens) -> Result<Term> {
        if let Some(key) = word.strip_prefix("board.") {
            return match self.blackboard.find(key).map_err(|error| tokens.fault(error.detail))? {
                (key, Entry::Number(_)) => Ok(Term::Formula(Type::Number, Formula::Blackboard(key))),
                (key, Entry::Flag(_)) => Ok(Term::Formula(Type::Condition, Formula::Blackboard(key))),
                (key, Entry::Text(_)) => Ok(Term::Text(Text::Blackboard(key))),
                (_, entry) => Err(tokens.fault(format_args!("`{word}` is {}, which only actions use", entry.kind()))),
            };
        }
        if let Some(name) = word.strip_prefix("fuzzy.") {
            let outputs = self.fuzzy_outputs.ok_or_else(|| tokens.fault("an input that reads an output is a cycle"))?;
            let output = position("fuzzy output", name, outputs.iter()).map_err(|error| tokens.fault(error.detail))?;
            return Ok(Term::Formula(Type::Number, Formula::Fuzzy(output)));
        }
        if OF_STATE.contains(&word) && !self.is_in_machine {
            return Err(tokens.fault(format_args!("`{word}` has a meaning only inside a machine")));
        }
        if word == "target_id" {
            Ok(Term::Text(Text::TargetId))
        } else if let Some(&(_, gives, read)) = words::word(word) {
            Ok(Term::Formula(gives, Formula::Word(read)))
        } else if let Some(&(_, gives, function)) = FUNCTIONS.iter().find(|(name, ..)| *name == word) {
            let argument = self.argument(tokens, "(")?;
            tokens.expect(")").map(|()| Term::Formula(gives, Formula::Call(function, argument.into())))
        } else if let Some((_, apply)) = OF_TWO.into_iter().find(|(name, _)| *name == word) {
            let sides = [self.argument(tokens, "(")?, self.argument(tokens, ",")?];
            tokens.expect(")").map(|()| Term::Formula(Type::Number, Formula::Operator(apply, sides.into())))
        } else if self.blackboard.find(word).is_ok() {
            Err(tokens.fault(format_args!("unknown word `{word}`: did you mean `board.{word}`?")))
        } else {
            let names = WORDS.iter().map(|word| word.0).chain(FUNCTIONS.iter().map(|function| function.0));
            Err(tokens.fault(unknown("word", word, names.chain(["min", "max", "target_id"]))))
        }
    }

    fn argument(&self, tokens: &mut Tokens, opener: &str) -> Result<Formula> {
        tokens.expect(opener)?;
        tokens.nested(|tokens| self.any(tokens))?.of(Type::Number, tokens)
    }
}

impl Term {
    fn of(self, wanted: Type, tokens: &Tokens) -> Result<Formula> {
        let found = match self {
            Self::Formula(found, formula) if found == wanted => return Ok(formula),
            Self::Formula(found, _) => found.name(),
            Self::Text(_) => "a text",
        };
        Err(tokens.fault(format_args!("expected {}, but found {found}", wanted.name())))
    }
}

impl Type {
    fn name(self) -> &'static str {
        match self {
            Self::Number => "a number",
            Self::Condition => "a condition",
        }
    }
}
