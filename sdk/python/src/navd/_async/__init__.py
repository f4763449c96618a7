"""The client. sdk/generate makes the blocking one from the async one."""
