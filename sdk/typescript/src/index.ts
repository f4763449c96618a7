export type { Channel, ChannelOptions } from "./channel.js";
export { Client, type MapFile, type RestoreOptions, type StartOptions, type UploadOptions } from "./client.js";
export { ApiError, NavdError, NetworkError, TimedOutError } from "./errors.js";
export type * from "./generated/types.js";
export type { EditOptions, NavMap, RevisionOptions } from "./map.js";
export { type UnpackedAgents, unpack } from "./packed.js";
export type { SendOptions, Session } from "./session.js";
export type { FollowOptions } from "./stream.js";
export type { CallOptions, ClientOptions } from "./transport.js";
