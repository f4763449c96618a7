#nullable enable
using System;
using System.Collections.Generic;
using System.Net.Http;
using System.Threading;
using System.Threading.Tasks;
using Newtonsoft.Json.Linq;

namespace Navd
{
    /// <summary>A connection to navd. Where an <c>id</c> is null, a new one is made up.</summary>
    public sealed class Client : IDisposable
    {
        private readonly Transport transport;

        /// <summary>A client of the server at this URL.</summary>
        public Client(string url = "http://127.0.0.1:7878", ClientOptions? options = null) =>
            transport = new Transport(url, options ?? new ClientOptions());

        /// <summary>Stores a file in any format that navd reads, in place of any map of that id.</summary>
        public Task<Map> UploadAsync(
            byte[] file,
            string? id = null,
            ImportOptions? options = null,
            long? ifRevision = null,
            CancellationToken cancel = default) =>
            OpenMapAsync(Create(Map.Collection, id, file, options).IfRevision(ifRevision), cancel);

        /// <summary>Stores a map document, in place of any map of that id.</summary>
        public Task<Map> UploadAsync(
            MapDocument document, string? id = null, long? ifRevision = null, CancellationToken cancel = default) =>
            UploadAsync(transport.Json.Encode(document), id, null, ifRevision, cancel);

        /// <summary>Opens a stored map.</summary>
        public Task<Map> MapAsync(string id, CancellationToken cancel = default) =>
            OpenMapAsync(new Request(HttpMethod.Get, Request.Member(Map.Collection, id)), cancel);

        /// <summary>Lists every map.</summary>
        public Task<List<MapSummary>> MapsAsync(CancellationToken cancel = default) =>
            ListAsync(Map.Collection, (MapList page) => (page.Items, page.Next), cancel);

        /// <summary>Starts a session from a map, or forks one.</summary>
        public Task<Session> StartAsync(
            SessionRequest request, string? id = null, CancellationToken cancel = default) =>
            StartAsync(request, id, null, cancel);

        /// <summary>Starts a session, and narrows its first frame to the <paramref name="view"/>.</summary>
        public Task<Session> StartAsync(
            SessionRequest request, string? id, FrameOptions? view, CancellationToken cancel = default) =>
            OpenSessionAsync(Create(Session.Collection, id, transport.Json.Encode(request), view), cancel);

        /// <summary>Starts a session that carries on from a snapshot.</summary>
        public Task<Session> RestoreAsync(
            string snapshot, string? id = null, SessionRequest? settings = null, CancellationToken cancel = default) =>
            RestoreAsync(snapshot, id, settings, null, cancel);

        /// <summary>Restores a session, and narrows its first frame to the <paramref name="view"/>.</summary>
        public Task<Session> RestoreAsync(
            string snapshot,
            string? id,
            SessionRequest? settings,
            FrameOptions? view,
            CancellationToken cancel = default)
        {
            var request = transport.Json.Members(settings);
            request["snapshot"] = new JRaw(snapshot);
            return OpenSessionAsync(Create(Session.Collection, id, transport.Json.Encode(request), view), cancel);
        }

        /// <summary>Opens a running session.</summary>
        public Task<Session> SessionAsync(string id, CancellationToken cancel = default) =>
            SessionAsync(id, null, cancel);

        /// <summary>Opens a running session, and narrows its first frame to the <paramref name="view"/>.</summary>
        public Task<Session> SessionAsync(string id, FrameOptions? view, CancellationToken cancel = default) =>
            OpenSessionAsync(new Request(HttpMethod.Get, Request.Member(Session.Collection, id), view), cancel);

        /// <summary>Lists every session.</summary>
        public Task<List<SessionSummary>> SessionsAsync(CancellationToken cancel = default) =>
            ListAsync(Session.Collection, (SessionList page) => (page.Items, page.Next), cancel);

        /// <summary>Throws unless the server is alive.</summary>
        public Task CheckHealthAsync(CancellationToken cancel = default) =>
            transport.TextAsync(new Request(HttpMethod.Get, "healthz"), cancel);

        /// <summary>Throws unless the server takes requests.</summary>
        public Task CheckReadyAsync(CancellationToken cancel = default) =>
            transport.TextAsync(new Request(HttpMethod.Get, "readyz"), cancel);

        /// <summary>Gives the server's metrics as OpenMetrics text.</summary>
        public Task<string> MetricsAsync(CancellationToken cancel = default) =>
            transport.TextAsync(new Request(HttpMethod.Get, "metrics"), cancel);

        /// <summary>Cancels its calls and streams, and closes its connections.</summary>
        public void Dispose() => transport.Dispose();

        // Choosing the id here makes a retry safe.
        private static Request Create(string collection, string? id, byte[] body, object? query = null) =>
            new(HttpMethod.Put, Request.Member(collection, id ?? Request.FreshKey()), query) { Body = body };

        private async Task<Map> OpenMapAsync(Request request, CancellationToken cancel) =>
            new(transport, await transport.JsonAsync<MapSummary>(request, cancel).ConfigureAwait(false));

        private async Task<Session> OpenSessionAsync(Request request, CancellationToken cancel) =>
            new(transport, await transport.JsonAsync<Frame>(request, cancel).ConfigureAwait(false));

        private async Task<List<T>> ListAsync<TPage, T>(
            string route, Func<TPage, (List<T>, string?)> split, CancellationToken cancel)
        {
            var all = new List<T>();
            string? cursor = null;
            do
            {
                var page = await transport.JsonAsync<TPage>(new Request(HttpMethod.Get, route, new { cursor }), cancel)
                    .ConfigureAwait(false);
                List<T> items;
                (items, cursor) = split(page);
                all.AddRange(items);
            }
            while (cursor != null);
            return all;
        }
    }
}
