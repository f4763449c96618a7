//! Drives every motor for one step.

use rayon::prelude::*;

use super::drive::Drive;
use super::movers::Movers;
use super::outlook::Outlook;
use super::path::Checks;
use crate::agent::Label;
use crate::crowd::{Disc, Roll};
use crate::outbox::Outbox;
use crate::parallel::CHUNK;
use crate::prefetch::prefetch_after;

/// The agents whose efforts are made together. One effort is a long chain of roots and quotients, and only in a loop of
/// their own can the processor overlap them.
const BATCH: usize = 16;

impl Movers<'_> {
    /// Fills in each agent's disc and each chunk's roll. Gives an outbox for each chunk.
    pub fn drive(
        &mut self,
        labels: &[Label],
        (discs, rolls): (&mut [Disc], &mut [Roll]),
    ) -> impl IndexedParallelIterator<Item = Outbox> {
        let Self { navigation, timestep, settings, .. } = *self;
        let (checks, is_survey) = (Checks::new(timestep), Outlook::is_survey(timestep));
        let chunks =
            (self.bodies.par_chunks_mut(CHUNK), self.motors.par_chunks_mut(CHUNK), discs.par_chunks_mut(CHUNK), rolls);
        chunks.into_par_iter().enumerate().map(move |(chunk, (bodies, motors, discs, roll))| {
            let (mut out, mut efforts, mut agents) = (Outbox::default(), [None; BATCH], chunk * CHUNK..);
            let batches = bodies.chunks_mut(BATCH).zip(motors.chunks_mut(BATCH)).zip(discs.chunks_mut(BATCH));
            for ((bodies, motors), discs) in batches {
                let parts = bodies.iter_mut().zip(motors).zip(&mut *discs).zip(&mut efforts);
                for ((((body, motor), disc), effort), agent) in parts.zip(&mut agents) {
                    prefetch_after(motor);
                    prefetch_after(body);
                    prefetch_after(disc);
                    let (checks, settings, label) = (&checks, &*settings[agent], &labels[agent]);
                    let drive = Drive { timestep, checks, is_survey, navigation, agent, settings, label };
                    *effort = motor.drive(body, &drive, disc, &mut out);
                }
                for ((body, disc), effort) in bodies.iter_mut().zip(discs).zip(&efforts) {
                    effort.as_ref().inspect(|effort| effort.make(body, disc, timestep.dt));
                }
            }
            roll.refill(discs, navigation.meter, is_survey);
            out
        })
    }
}
