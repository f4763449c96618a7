import type { TypeName } from "./generated/layouts.js";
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

  protected get<T>(name: string, query: object, { signal }: CallOptions): Promise<T> {
    return this.transport.json({ route: `${this.route}/${name}`, query, headers: this.fresh(), signal });
  }

  protected async post<T>(name: string, type: TypeName, request: object, { signal }: CallOptions): Promise<T> {
    const body = this.transport.encode(type, request);
    return this.transport.json({ method: "POST", route: `${this.route}/${name}`, headers: this.fresh(), body, signal });
  }

  /** Headers that keep an answer from being older than what this handle has seen. */
  protected fresh(): Record<string, string> {
    return {};
  }
}
