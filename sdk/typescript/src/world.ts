import type { GraphOptions } from "./generated/types.js";
import type { CallOptions, Transport } from "./transport.js";

/** What maps and sessions have in common. */
export abstract class World {
  constructor(
    protected readonly transport: Transport,
    protected readonly route: string,
    readonly id: string,
  ) {}

  /** Gives a graph as a file or a picture. */
  export(
    graph: "navmesh" | "grid" | "waypoints",
    format: "json" | "geojson" | "svg" | "png" | "obj" | "glb",
    { signal, ...options }: GraphOptions & CallOptions = {},
  ): Promise<Blob> {
    const request = { route: `${this.route}/${graph}`, query: { ...options, format }, headers: this.fresh(), signal };
    return this.transport.send(request, (response) => response.blob());
  }

  protected ask<T>(method: "GET" | "POST", name: string, request: object, { signal }: CallOptions): Promise<T> {
    const input = method === "GET" ? { query: request } : { body: JSON.stringify(request) };
    return this.transport.json({ method, route: `${this.route}/${name}`, headers: this.fresh(), signal, ...input });
  }

  /** Headers that keep an answer from being older than what this handle has seen. */
  protected fresh(): Record<string, string> {
    return {};
  }
}
