//! Decides what each part of a file is, from the options or by guessing, and says what it decided.

use navd_api::ImportOptions;

use super::tally::Tally;
use super::terms::{self, Choice};
use super::{Amount, Draft, Fate, Guess, Labels, Mark, REST, Role, quantity};
use crate::{Error, Result};

/// The most that a part's outline lets it be.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Form {
    /// Only a waypoint.
    Point,
    /// A wall.
    Line,
    /// A wall, or the floor that it encloses.
    Ring,
    Surface,
}

/// A part's role, and the guesses that it rests on, each with the term that would select the part.
pub struct Verdict {
    pub role: Role,
    form: Form,
    fates: Vec<(Fate, String)>,
}

pub struct Selector {
    walkable: Choice,
    obstacles: Choice,
    areas: Choice,
    tally: Tally,
    has_guessed: bool,
    /// True where nothing could be told about something that has a name.
    has_unknown: bool,
    /// True where something is named as walls, even if it is empty or chosen as terrain.
    has_wall_names: bool,
    /// True where the format fixes what things are, so that nothing is a guess.
    pub is_certain: bool,
}

impl Selector {
    pub fn new(options: &ImportOptions) -> Self {
        Self {
            walkable: Choice::new("walkable", &options.walkable),
            obstacles: Choice::new("obstacles", &options.obstacles),
            areas: Choice::new("areas", &options.areas),
            tally: Tally::default(),
            has_guessed: false,
            has_unknown: false,
            has_wall_names: false,
            is_certain: false,
        }
    }

    /// Judges a part and counts it.
    pub fn role(&mut self, chain: &[&Labels], form: Form, amount: Amount) -> Result<Role> {
        let verdict = self.judge(chain, form)?;
        self.count(&verdict, chain, amount);
        Ok(verdict.role)
    }

    /// What a part is, from its own labels and then those of all that holds it.
    pub fn judge(&mut self, chain: &[&Labels], form: Form) -> Result<Verdict> {
        let guessed = Labels::deciding(chain);
        let guess = guessed.and_then(|labels| labels.guess);
        let (is_floor, is_obstacle) = (self.walkable.select(chain).is_some(), self.obstacles.select(chain).is_some());
        let mut area = self.areas.select(chain);

        let seems_wall = guess == Some(Guess::Marked) || (guess == Some(Guess::Wall) && !is_floor && area.is_none());
        let guesses_wall = seems_wall && !self.obstacles.is_given;
        let guesses_floor = guess == Some(Guess::Floor) && !is_obstacle && !self.walkable.is_given;
        self.has_guessed |= guesses_wall || guesses_floor;
        self.has_wall_names |= guess == Some(Guess::Wall) && area.is_some();
        let is_unclaimed = !is_floor && area.is_none() && !matches!(guess, Some(Guess::Floor | Guess::Open));
        let obstacle = is_obstacle || guesses_wall || (self.obstacles.takes_rest && is_unclaimed);
        let floor = is_floor || guesses_floor || (self.walkable.takes_rest && !obstacle);
        let terrain =
            chain.iter().find(|labels| labels.terrain.is_some()).filter(|_| !self.areas.is_given && !obstacle);
        if self.areas.takes_rest && !obstacle {
            area = area.or_else(|| Some(chain.iter().flat_map(|l| l.names()).next().unwrap_or("area").to_lowercase()));
        }
        area = area.or_else(|| terrain?.terrain.clone());
        let is_named = chain.iter().any(|labels| !labels.title.is_empty());
        let is_told = guess.is_some() || chain.iter().any(|labels| labels.terrain.is_some());
        self.has_unknown |= !floor && !obstacle && area.is_none() && !is_told && is_named && form > Form::Point;

        let cost = if area.is_some() { quantity(chain, "cost")? } else { None };
        let (obstacle, floor) = (obstacle && form >= Form::Line, floor && form >= Form::Ring);
        let role = Role { floor, obstacle, area: area.filter(|_| form == Form::Surface), cost, ..Role::plain(chain)? };

        let term = || terms::best(guessed.as_ref().map_or(chain, std::slice::from_ref));
        let mut fates = Vec::new();
        fates.extend((floor && guesses_floor).then(|| (Fate::Floor, term())));
        fates.extend((obstacle && guesses_wall).then(|| (Fate::Obstacle, term())));
        if let Some(labels) = terrain.filter(|_| role.area.is_some()) {
            fates.push((Fate::Terrain, terms::spell(&labels.terrain_title, labels).unwrap_or(REST.into())));
        }
        if seems_wall && !obstacle && !is_floor {
            fates.push((Fate::Overruled, term()));
        } else if role.is_nothing() {
            fates.push((Fate::Open, term()));
        }
        Ok(Verdict { role, form, fates })
    }

    /// Counts a part that is added to the map as it was judged.
    pub fn count(&mut self, verdict: &Verdict, chain: &[&Labels], amount: Amount) {
        if verdict.form > Form::Point && amount.0 > 0 {
            self.tally.offer(chain, amount.0);
            verdict.fates.iter().for_each(|(fate, term)| self.tally.add(*fate, Some(term.clone()), amount));
        }
    }

    /// Counts a part that the reader took for something else. `labels` are given if an option can undo that.
    pub fn count_as(&mut self, fate: Fate, labels: Option<&Labels>, amount: Amount) {
        self.tally.add(fate, labels.map(|labels| terms::best(&[labels])), amount);
    }

    /// Whether an option names any of `chain`.
    pub fn is_named(&mut self, chain: &[&Labels]) -> bool {
        let choices = [&mut self.walkable, &mut self.obstacles, &mut self.areas];
        choices.map(|choice| choice.select(chain).is_some()).contains(&true)
    }

    /// Notes a layer or a value that may be empty, so that an option may still name it.
    pub fn offer(&mut self, labels: &Labels) {
        self.is_named(&[labels]);
        self.has_wall_names |= labels.guess == Some(Guess::Wall) && !(labels.is_building && labels.is_ground);
    }

    /// Whether floors were asked for, or found since `mark`. If not, the reader lays one under the whole map.
    pub fn chooses_floor(&self, draft: &Draft, mark: Mark) -> bool {
        self.walkable.selects_any() || draft.map.walkable.len() > mark.walkable
    }

    /// Refuses an option that selected nothing and a file that nothing could be told about. Reports the guesses.
    pub(super) fn conclude(&self, draft: &mut Draft) -> Result<()> {
        for choice in [&self.walkable, &self.obstacles, &self.areas] {
            if let Some(given) = choice.unmatched() {
                let detail = format!("nothing matches `{given:.80}` of the option `{}`", choice.option);
                return Err(Error::invalid("", format!("{detail}. Choose from {}", self.tally.offered())));
            }
        }
        if self.is_certain {
            return Ok(());
        }
        let has_decided = self.has_guessed || self.walkable.is_given || self.obstacles.is_given;
        if !has_decided && !self.has_wall_names && self.has_unknown {
            let hint = "For open ground set `obstacles=none`";
            return Err(Error::invalid("", format!("cannot tell the walls from the floor. {}. {hint}", self.advice())));
        }
        let is_wanted = |fate| match fate {
            Fate::Open => !self.obstacles.is_given || self.has_guessed,
            Fate::Overruled => self.obstacles.selects_any() || self.has_guessed,
            _ => true,
        };
        self.tally.report(is_wanted, draft);
        Ok(())
    }

    pub(super) fn advice(&self) -> String {
        format!("Set the option `obstacles` or `walkable` to some of {}", self.tally.offered())
    }
}
