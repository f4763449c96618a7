// The view in 3D. It is loaded, with three.js, when a level first needs it.

import {
  DirectionalLight,
  Group,
  HemisphereLight,
  Raycaster,
  Scene,
  Vector3,
  WebGLRenderer,
} from "../../vendor/three.js";
import { camera as plan } from "../camera.js";
import { soundness } from "../draw/damage.js";
import { colors } from "../draw/pen.js";
import { middleOfItem } from "../items.js";
import { toDecimals } from "../numbers.js";
import { metres, state } from "../state.js";
import { Bodies } from "./bodies.js";
import { fixtureObjects } from "./fixtures.js";
import { graphObjects } from "./graphs.js";
import { Level } from "./level.js";
import { DrapedNavmesh } from "./navmesh.js";
import { Orbit } from "./orbit.js";
import { routeObjects } from "./routes.js";
import { cutPlane, refill } from "./solids.js";
import { survey } from "./survey.js";

/** @import { Point, Shape, TriangleMesh } from "navd-api" */
/** @import { Hit } from "./level.js" */
/** @import { Projection } from "../projection.js" */

/** @implements {Projection} */
export class Space {
  #scene = new Scene();
  #orbit = new Orbit();
  #bodies = new Bodies();
  #groups = { level: new Group(), fixtures: new Group(), graph: new Group(), routes: new Group() };
  #level = new Level({ walkable: [] });
  /** @type {DrapedNavmesh | undefined} */
  #navmesh;
  /** @type {WeakMap<Shape, number>} */
  #feet = new WeakMap();
  /** @type {Map<string, unknown[]>} What each part was last made from. */
  #made = new Map();
  #renderer;

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.#renderer = new WebGLRenderer({ canvas, antialias: hasGraphicsCard() });
    this.#renderer.localClippingEnabled = true;
    this.#renderer.setClearColor(colors.void);
    const sun = new DirectionalLight("#fff4e0", 1.9);
    sun.position.set(-0.55, 1, 0.6);
    this.#scene.add(
      sun,
      new HemisphereLight("#dfe9ff", "#39424f", 1.5),
      ...Object.values(this.#groups),
      this.#bodies.group,
    );
  }

  render() {
    this.#catchUp();
    this.#ifChanged("size", [...plan.size, devicePixelRatio], () =>
      this.#renderer.setDrawingBufferSize(plan.size[0], plan.size[1], devicePixelRatio),
    );
    this.#orbit.aim();
    this.#bodies.place(this.#level.axes);
    // Moving the pointer repaints the marks over the level, which need not be drawn again for that.
    const view = [...this.#orbit.camera.matrixWorld.elements, ...plan.size, devicePixelRatio, state.cut];
    const crowd = state.agents.length > 0 && state.agents;
    this.#ifChanged("picture", [...view, state.source, state.drawnGraph, state.paths, state.hidesBacks, crowd], () =>
      this.#renderer.render(this.#scene, this.#orbit.camera),
    );
  }

  /** Has the next `render` draw everything, as when the graphics card has dropped it. */
  invalidate() {
    this.#made.delete("picture");
  }

  /** Brings the level into view, or under a cut just the floor that is left. */
  fit() {
    this.#catchUp();
    const { axes, box } = this.#level;
    const floor = state.floors.flatMap(({ polygon, heights = [] }) =>
      (polygon ?? []).flatMap((corner, at) => (heights[at] <= state.cut ? [axes.vector(corner, heights[at])] : [])),
    );
    const isCut = state.cut < Infinity && floor.length > 0;
    this.#orbit.fit(isCut ? floor : this.#level.extremes(), box.min.distanceTo(box.max) || 1);
  }

  /** The least and the greatest height of the level. */
  heights() {
    this.#catchUp();
    const { axes, box } = this.#level;
    return [box.min, box.max].map((corner) => axes.toMap(corner).height);
  }

  /** Whether most of what is in view is the backs of faces, as in a level that is built to be seen from inside. */
  isSeenFromBehind() {
    const shares = [0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8];
    const rays = shares.flatMap((x) => shares.map((y) => this.#orbit.rayThrough([x * plan.size[0], y * plan.size[1]])));
    const met = rays.map(({ origin, direction }) =>
      this.#level.cast(origin, direction).map(({ normal }) => normal.dot(direction) > 0),
    );
    // A sheet that is merely wound the other way has no front behind it.
    const fromBehind = met.filter((backs) => backs[0] && backs.includes(false));
    return fromBehind.length > met.filter(({ length }) => length > 0).length / 2;
  }

  /** @type {Projection["toScreen"]} */
  toScreen = (point, height) => this.#orbit.toScreen(this.#level.axes.vector(point, height));

  /** @type {Projection["scaleAt"]} */
  scaleAt = (point, height) => this.#orbit.scaleAt(this.#level.axes.vector(point, height));

  /** @type {Projection["shows"]} */
  shows = ({ height }) => (height ?? 0) <= state.cut;

  /** @type {Projection["placeAt"]} */
  placeAt = (pixel) => {
    const hit = this.#hitsAt(pixel).find(({ mesh }) => mesh.enabled !== false);
    if (!hit) return undefined;
    const { position, height } = this.#level.axes.toMap(hit.point);
    const decimals = Math.max(Math.ceil(Math.log10(Math.max(this.#orbit.scaleAt(hit.point), 1 / metres(0.01)))), 0);
    const tidy = (/** @type {number} */ value) => toDecimals(value, decimals);
    return { position: position.map(tidy), height: tidy(height) };
  };

  /** @type {Projection["heading"]} */
  heading = ([x, y]) => {
    const [cos, sin] = [Math.cos(this.#orbit.yaw), Math.sin(this.#orbit.yaw)];
    return this.#level.axes.turn([x * cos + y * sin, y * cos - x * sin]);
  };

  /** @type {Projection["pan"]} */
  pan = (pixels) => this.#orbit.pan(pixels);

  /** @type {Projection["zoom"]} */
  zoom = (factor, pixel) => {
    const inAir = this.#orbit.rayThrough(pixel).at(this.#orbit.distance, new Vector3());
    this.#orbit.zoom(factor, this.#hitsAt(pixel)[0]?.point ?? inAir);
  };

  /** @param {Point} pixels */
  orbit(pixels) {
    this.#orbit.turn(pixels);
  }

  /**
   * Whether the level stands between the eye and a point.
   * @param {Point} point
   * @param {number} height
   */
  hides(point, height) {
    const far = this.#level.axes.vector(point, height).distanceTo(this.#orbit.camera.position);
    return this.#hitsAt(this.toScreen(point, height)).some((hit) => hit.mesh.enabled !== false && hit.distance < far);
  }

  /**
   * The mesh or the drawn obstacle under a pixel, enabled or not.
   * @param {Point} pixel
   * @returns {{ obstacle?: Shape, mesh?: TriangleMesh }}
   */
  thingAt(pixel) {
    const [[hit], { origin, direction }] = [this.#hitsAt(pixel), this.#orbit.rayThrough(pixel)];
    const drawn = new Raycaster(origin, direction, 0, hit?.distance)
      .intersectObject(this.#groups.fixtures)
      .find(({ object, point }) => object.userData.obstacle && cutPlane.distanceToPoint(point) >= 0);
    return drawn ? { obstacle: drawn.object.userData.obstacle } : { mesh: hit?.mesh };
  }

  /** @param {Point} pixel */
  surveyAt(pixel) {
    const hit = this.#hitsAt(pixel).find(({ mesh }) => mesh.enabled !== false);
    return hit && { ...survey(this.#level, hit, this.#orbit.camera.position), role: hit.mesh.role };
  }

  /**
   * The height of the floor that a drawn shape stands on: the lowest at its middle, within its span.
   * @param {Shape} shape
   */
  footOf = (shape) => {
    const { axes, box } = this.#level;
    if (!this.#feet.has(shape)) {
      const [low, high] = shape.span ?? [-Infinity, Infinity];
      const above = axes.vector(middleOfItem(shape)).setY(box.max.y + metres(1));
      const floors = this.#level.cast(above, new Vector3(0, -1, 0)).filter(({ normal }) => normal.y > 0);
      const heights = floors.map(({ point }) => axes.toMap(point).height);
      this.#feet.set(shape, heights.findLast((height) => height >= low && height <= high) ?? shape.span?.[0] ?? 0);
    }
    return this.#feet.get(shape) ?? 0;
  };

  /** @param {Point} pixel */
  #hitsAt(pixel) {
    this.#catchUp();
    const { origin, direction } = this.#orbit.rayThrough(pixel);
    const isDrawn = (/** @type {Hit} */ { point, normal, distance }) =>
      cutPlane.distanceToPoint(point) >= 0 &&
      distance > this.#orbit.camera.near &&
      !(state.hidesBacks && normal.dot(direction) > 0);
    return this.#level.cast(origin, direction).filter(isDrawn);
  }

  /** Makes anew each part whose state has changed. */
  #catchUp() {
    const { source, drawnGraph, paths, cut } = state;
    this.#ifChanged("level", [source], () => {
      const before = this.#level.axes.toMap(this.#orbit.target);
      this.#level = new Level(source);
      this.#orbit.target.copy(this.#level.axes.vector(before.position, before.height));
      refill(this.#groups.level, [this.#level.group]);
    });
    this.#ifChanged("backs", [this.#level, state.hidesBacks], () => this.#level.showBacks(!state.hidesBacks));
    const { axes, box } = this.#level;
    cutPlane.constant = Math.min(axes.fromMap([0, 0], cut)[1], box.max.y + metres(100));
    const standing = source.obstacles?.map((obstacle) => soundness(obstacle) > 0).join();
    this.#ifChanged("fixtures", [source, standing], () =>
      refill(this.#groups.fixtures, fixtureObjects(axes, this.footOf)),
    );
    this.#ifChanged("graph", [drawnGraph, ...axes.origin, axes.isZUp], () => {
      const { navmesh, model } = drawnGraph;
      this.#navmesh = navmesh && model ? new DrapedNavmesh(navmesh, model, axes) : undefined;
      refill(this.#groups.graph, [...(this.#navmesh?.objects ?? []), ...graphObjects(drawnGraph, axes)]);
    });
    this.#ifChanged("routes", [paths, this.#navmesh, axes], () => {
      this.#navmesh?.tint(paths.best?.points[0], paths.best?.levels[0]);
      refill(this.#groups.routes, routeObjects(paths, axes));
    });
  }

  /**
   * @param {string} part
   * @param {unknown[]} inputs
   * @param {() => void} make
   */
  #ifChanged(part, inputs, make) {
    if (this.#made.get(part)?.every((input, index) => input === inputs[index])) return;
    this.#made.set(part, inputs);
    make();
  }
}

/** Without one, smoothing edges halves the frame rate. */
function hasGraphicsCard() {
  const probe = document.createElement("canvas").getContext("webgl2", { failIfMajorPerformanceCaveat: true });
  probe?.getExtension("WEBGL_lose_context")?.loseContext();
  return probe !== null;
}
