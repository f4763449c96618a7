#nullable enable
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Net.Http;
using System.Threading;
using System.Threading.Tasks;
using Newtonsoft.Json.Linq;

namespace Navd
{
    /// <summary>
    /// A session's frames, by Server-Sent Events. A broken connection is opened again for as long as it takes, and no
    /// event is lost or repeated.
    /// </summary>
    public sealed class FrameReader : IDisposable
    {
        // navd writes to an idle stream every 15 seconds.
        private static readonly TimeSpan Silence = TimeSpan.FromSeconds(45);

        private readonly Transport transport;
        private readonly string route;
        private readonly JObject query;
        // For frames of what changed: the agents that the reader knows.
        private readonly HashSet<string>? shown;
        private readonly CancellationTokenSource disposal = new();
        private List<string> packedIds = new();
        private HttpResponseMessage? response;
        private StreamReader? lines;
        private bool wasOpen;
        private bool newConnection;
        private bool deleted;

        internal FrameReader(Transport transport, string route, StreamOptions? options)
        {
            (this.transport, this.route, query) = (transport, route, transport.Json.Members(options));
            shown = options?.Agents == AgentFilter.Changed ? new() : null;
        }

        /// <summary>How many events this reader has missed so far because the server no longer kept them.</summary>
        public long Missed { get; private set; }

        /// <summary>Gives the next frame, or null once the session is deleted or this stream is disposed.</summary>
        public async Task<Frame?> NextAsync(CancellationToken cancel = default)
        {
            using var stop = CancellationTokenSource.CreateLinkedTokenSource(cancel, disposal.Token);
            while (!deleted && !disposal.IsCancellationRequested)
            {
                if (lines == null)
                {
                    cancel.ThrowIfCancellationRequested();
                    await ConnectAsync(stop.Token).ConfigureAwait(false);
                }
                else if (await NextDataAsync(lines, stop.Token).ConfigureAwait(false) is not string data)
                {
                    HangUp();
                }
                else if (Receive(data) is Frame frame)
                {
                    return frame;
                }
            }
            HangUp();
            return null;
        }

        /// <summary>Hangs up. The session runs on.</summary>
        public void Dispose()
        {
            disposal.Cancel();
            response?.Dispose();
        }

        private async Task ConnectAsync(CancellationToken cancel)
        {
            var request = new Request(HttpMethod.Get, route, query) { ForEver = wasOpen };
            try
            {
                await Task.Delay(wasOpen ? Attempts.Backoff(1) : TimeSpan.Zero, cancel).ConfigureAwait(false);
                response = await transport.SendAsync(request, HttpCompletionOption.ResponseHeadersRead, cancel)
                    .ConfigureAwait(false);
                lines = new StreamReader(await response.Content.ReadAsStreamAsync().ConfigureAwait(false));
                wasOpen = newConnection = true;
            }
            catch (ApiException error) when (wasOpen && error.Code == "session_not_found")
            {
                deleted = true;
            }
            catch (OperationCanceledException) when (cancel.IsCancellationRequested)
            {
                // NextAsync tells a disposal, which ends the stream, from its caller's cancelling.
            }
        }

        /// <summary>Null where the connection breaks, falls silent or is cancelled.</summary>
        private async Task<string?> NextDataAsync(StreamReader reader, CancellationToken cancel)
        {
            // Reading a line cannot be cancelled, so it races the deadline.
            using var deadline = transport.Deadline(Silence, cancel);
            var expired = new TaskCompletionSource<string?>(TaskCreationOptions.RunContinuationsAsynchronously);
            using var registration = deadline.Token.Register(() => expired.TrySetResult(null));
            var data = "";
            Task<string?> NextLineAsync() => Task.WhenAny(ReadLineAsync(reader), expired.Task).Unwrap();
            while (await NextLineAsync().ConfigureAwait(false) is string line)
            {
                deadline.CancelAfter(Silence);
                if (line.StartsWith("data:", StringComparison.Ordinal))
                {
                    data += line.Substring(5);
                }
                else if (line.Length == 0 && data.Length > 0)
                {
                    return data;
                }
            }
            return null;
        }

        private static async Task<string?> ReadLineAsync(StreamReader reader)
        {
            try
            {
                return await reader.ReadLineAsync().ConfigureAwait(false);
            }
            catch (Exception error) when (Transport.IsBreak(error))
            {
                return null;
            }
        }

        private Frame? Receive(string data)
        {
            switch (transport.Json.Decode<Envelope>(data).Type)
            {
                case "frame":
                    return Advance(transport.Json.Decode<Frame>(data));
                case "gap":
                    Missed += transport.Json.Decode<GapMessage>(data).Missed;
                    break;
                case "end" when transport.Json.Decode<EndMessage>(data).Reason == EndReason.Deleted:
                    deleted = true;
                    break;
            }
            return null;
        }

        private Frame Advance(Frame frame)
        {
            (query["epoch"], query["after"]) = (frame.Epoch, frame.Seq);
            if (frame.Packed != null)
            {
                packedIds = frame.Packed.Ids ??= packedIds;
            }
            if (shown != null)
            {
                frame.OnlyChanged = true;
                var ids = frame.Agents.Select(agent => agent.Id).Concat(packedIds).ToList();
                // A connection starts with every agent, and cannot tell who left before it.
                if (newConnection)
                {
                    frame.Removed = shown.Except(ids).ToList();
                }
                shown.ExceptWith(frame.Removed ?? Enumerable.Empty<string>());
                shown.UnionWith(ids);
            }
            newConnection = false;
            return frame;
        }

        private void HangUp()
        {
            response?.Dispose();
            (response, lines) = (null, null);
        }

        /// <summary>Any message, read for its type alone.</summary>
        private sealed class Envelope : Tagged { }
    }
}
