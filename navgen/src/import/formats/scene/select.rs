//! What the options `walkable`, `obstacles` and `areas` make of each patch.

use navd_api::{ImportOptions, MeshRole};

use super::super::kit::{Amount, Form, Guess, Labels, REST, Role, Selector};
use super::Scene;
use crate::{Result, budget};

/// A mesh's role and type.
pub(super) type Use = (MeshRole, Option<String>);

/// One for each patch of each object.
pub(super) fn roles(scene: &Scene, is_navmesh: bool, selector: &mut Selector) -> Result<Vec<Role>> {
    selector.is_certain = true;
    let mut roles = Vec::new();
    for (object, patch) in scene.patches() {
        let own: Vec<&str> = patch.names.iter().map(String::as_str).collect();
        // In a level, `sand` and `road` are as often sandbags and road signs, so nothing is guessed from a name.
        let guessed = if is_navmesh { &own[..] } else { &[] };
        let others = own[guessed.len()..].iter().copied().chain([&*object.name]);
        let others = others.chain(object.aliases.iter().map(|alias| &**alias));
        let mut labels = others.fold(Labels::fixed(guessed, Guess::Floor), Labels::alias);
        labels.terrain = patch.names.iter().find(|name| scene.types.contains(name)).cloned().or(labels.terrain);
        budget::grow(&mut roles, 1)?;
        roles.push(selector.role(&[&labels], Form::Surface, Amount(patch.triangles.len(), "triangle"))?);
    }
    Ok(roles)
}

/// `None` for what is left out. What `walkable` passes over in a level is still in the way, unless `obstacles` says
/// what is.
pub(super) fn uses(roles: &[Role], is_navmesh: bool, options: &ImportOptions) -> Vec<Option<Use>> {
    let takes_rest = |terms: &[String]| terms.is_empty() || terms.iter().any(|term| term.trim() == REST);
    let floor = if is_navmesh { MeshRole::Navmesh } else { MeshRole::Level };
    let use_of = |role: &Role| {
        if !role.obstacle && (role.floor || (role.area.is_some() && !takes_rest(&options.areas))) {
            return Some((floor, role.area.clone()));
        }
        (!is_navmesh && (role.obstacle || takes_rest(&options.obstacles))).then_some((MeshRole::Obstacle, None))
    };
    roles.iter().map(use_of).collect()
}
