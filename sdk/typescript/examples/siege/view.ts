// The scene and its camera. Nothing here knows of navd.
import * as THREE from "three";

export const scene = new THREE.Scene();
scene.background = new THREE.Color("#10151c");
const sun = new THREE.DirectionalLight("white", 2);
sun.position.set(1, 3, 2);
scene.add(sun, new THREE.AmbientLight("white", 0.7));

export const camera = new THREE.PerspectiveCamera(40, innerWidth / innerHeight);
camera.position.set(32, 24, 38);
camera.lookAt(16, 1, 11);

export const renderer = new THREE.WebGLRenderer();
renderer.setSize(innerWidth, innerHeight);
document.body.append(renderer.domElement);

const trunk = new THREE.CapsuleGeometry(0.35, 1.1).translate(0, 0.9, 0);
const arms = new THREE.BoxGeometry(0.7, 0.15, 0.6).translate(0, 1.25, 0.45);

/** A figure that stands on its `position`, and reaches along +z, which `lookAt` aims. */
export function figure(color: string): THREE.Object3D {
  const material = new THREE.MeshLambertMaterial({ color });
  return new THREE.Group().add(new THREE.Mesh(trunk, material), new THREE.Mesh(arms, material));
}

/** The point of the scene that was clicked, if any. */
export function pointAt({ clientX, clientY }: MouseEvent): THREE.Vector3 | undefined {
  const ray = new THREE.Raycaster();
  ray.setFromCamera(new THREE.Vector2((2 * clientX) / innerWidth - 1, 1 - (2 * clientY) / innerHeight), camera);
  return ray.intersectObject(scene)[0]?.point;
}
