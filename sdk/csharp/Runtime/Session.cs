#nullable enable
using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Net.Http;
using System.Threading;
using System.Threading.Tasks;

namespace Navd
{
    /// <summary>A running world. Step it from one place at a time.</summary>
    public sealed class Session : World
    {
        internal const string Collection = "v1/sessions";

        // The last event that a call gave.
        private long seq;

        internal Session(Transport transport, Frame frame) : base(transport, Collection, frame.Id) =>
            (Frame, seq) = (frame, frame.Seq);

        /// <summary>The last frame that a call gave. Streams leave it alone.</summary>
        public Frame Frame { get; private set; }

        /// <summary>Fetches the current frame, which has no events.</summary>
        public Task<Frame> RefreshAsync(FrameOptions? view = null, CancellationToken cancel = default) =>
            KeepAsync(new Request(HttpMethod.Get, Route, view), cancel);

        /// <summary>Lets the server run the session, or takes it back for stepping.</summary>
        public Task<Frame> SetClockAsync(Clock clock, CancellationToken cancel = default) =>
            SetClockAsync(clock, null, cancel);

        /// <summary>Sets the clock, and narrows the frame to the <paramref name="view"/>.</summary>
        public Task<Frame> SetClockAsync(Clock clock, FrameOptions? view, CancellationToken cancel = default)
        {
            var patch = Json.Encode(new SessionPatch { Clock = clock });
            return KeepAsync(new Request(Request.Patch, Route, view) { Body = patch }, cancel);
        }

        /// <summary>
        /// Applies the commands and runs the ticks, exactly once even where an answer is lost. It is refused as
        /// <c>wrong_tick</c> where something else has stepped the session: <see cref="RefreshAsync"/> catches up.
        /// </summary>
        public async Task<Frame> StepAsync(
            long ticks = 1,
            IEnumerable<Command>? commands = null,
            FrameOptions? view = null,
            CancellationToken cancel = default)
        {
            var (tick, after) = (Frame.Tick, seq);
            var step = new StepRequest { Commands = commands?.ToList(), Ticks = ticks, ExpectTick = tick };
            // With no ticks, expect_tick would let the commands through a second time.
            var request = new Request(HttpMethod.Post, $"{Route}/step", view)
            {
                Body = Json.Encode(step),
                Repeatable = ticks > 0,
            };
            try
            {
                var frame = await KeepAsync(request, cancel).ConfigureAwait(false);
                frame.OnlyChanged = view?.Agents == AgentFilter.Changed;
                return frame;
            }
            catch (ApiException error) when (error.Code == "wrong_tick" && error.InDoubt)
            {
                var frame = await Transport.JsonAsync<Frame>(new Request(HttpMethod.Get, Route, view), cancel)
                    .ConfigureAwait(false);
                if (frame.Tick != tick + ticks)
                {
                    throw;
                }
                frame.Events = await EventsAfterAsync(after, cancel).ConfigureAwait(false);
                return Keep(frame);
            }
        }

        /// <summary>Applies the commands before the next tick, exactly once, on either clock.</summary>
        public async Task<CommandsReply> SendAsync(
            IEnumerable<Command> commands, string? idempotencyKey = null, CancellationToken cancel = default)
        {
            var request = new Request(HttpMethod.Post, $"{Route}/commands")
            {
                Body = Json.Encode(new CommandsRequest { Commands = commands.ToList() }),
                Headers = { ["Idempotency-Key"] = idempotencyKey ?? Request.FreshKey() },
            };
            var reply = await Transport.JsonAsync<CommandsReply>(request, cancel).ConfigureAwait(false);
            seq = Math.Max(seq, reply.Events.LastOrDefault()?.Seq ?? 0);
            return reply;
        }

        /// <summary>
        /// Follows the session, from its current frame until it is deleted. It connects when first read.
        /// </summary>
        public FrameReader Frames(StreamOptions? options = null) => new(Transport, $"{Route}/stream", options);

        /// <summary>Gives a page of past events.</summary>
        public Task<EventList> EventsAsync(long after = 0, int? limit = null, CancellationToken cancel = default) =>
            Transport.JsonAsync<EventList>(
                new Request(HttpMethod.Get, $"{Route}/events", new { after, limit }), cancel);

        /// <summary>Tells what an agent knows and intends.</summary>
        public Task<AgentInsight> AgentAsync(string id, CancellationToken cancel = default) =>
            Transport.JsonAsync<AgentInsight>(
                new Request(HttpMethod.Get, Request.Member($"{Route}/agents", id)), cancel);

        /// <summary>
        /// Gives the whole session for <c>Client.RestoreAsync</c>, unparsed so that nothing is lost.
        /// </summary>
        public Task<string> SnapshotAsync(CancellationToken cancel = default) =>
            Transport.TextAsync(new Request(HttpMethod.Get, $"{Route}/snapshot"), cancel);

        /// <summary>Gives a short-lived pass with which a browser opens this session's stream.</summary>
        public Task<Ticket> TicketAsync(CancellationToken cancel = default) =>
            Transport.JsonAsync<Ticket>(new Request(HttpMethod.Post, $"{Route}/tickets"), cancel);

        /// <summary>Ends the session and its streams.</summary>
        public Task DeleteAsync(CancellationToken cancel = default) =>
            Transport.DeleteAsync(new Request(HttpMethod.Delete, Route), cancel);

        private async Task<List<NavEvent>> EventsAfterAsync(long after, CancellationToken cancel)
        {
            var events = new List<NavEvent>();
            while (true)
            {
                var page = await EventsAsync(after, null, cancel).ConfigureAwait(false);
                events.AddRange(page.Items);
                if (page.Next == null)
                {
                    return events;
                }
                after = long.Parse(page.Next, CultureInfo.InvariantCulture);
            }
        }

        private async Task<Frame> KeepAsync(Request request, CancellationToken cancel) =>
            Keep(await Transport.JsonAsync<Frame>(request, cancel).ConfigureAwait(false));

        private Frame Keep(Frame frame)
        {
            (Frame, seq) = (frame, frame.Seq);
            return frame;
        }
    }
}
