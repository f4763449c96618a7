#nullable enable
using System.Globalization;
using System.Net.Http;
using System.Threading;
using System.Threading.Tasks;

namespace Navd
{
    /// <summary>A map or a session, as something to ask questions of.</summary>
    public abstract partial class World
    {
        private protected World(Transport transport, string collection, string id) =>
            (Transport, Route, Id) = (transport, Request.Member(collection, id), id);

        /// <summary>Its id.</summary>
        public string Id { get; }

        private protected Transport Transport { get; }

        private protected Json Json => Transport.Json;

        private protected string Route { get; }

        /// <summary>Keeps an answer from being older than what this handle has seen.</summary>
        private protected virtual long? LeastRevision => null;

        /// <summary>
        /// Gives the <c>navmesh</c>, <c>grid</c> or <c>waypoints</c> as <c>json</c>, <c>geojson</c>, <c>svg</c>,
        /// <c>png</c>, <c>obj</c> or <c>glb</c>.
        /// </summary>
        public Task<byte[]> ExportAsync(
            string graph, string format, GraphOptions? options = null, CancellationToken cancel = default)
        {
            var query = Json.Members(options);
            query["format"] = format;
            return Transport.BytesAsync(Question(HttpMethod.Get, graph, query), cancel);
        }

        private Task<T> AskAsync<T>(HttpMethod method, string name, object? input, CancellationToken cancel) =>
            Transport.JsonAsync<T>(Question(method, name, input), cancel);

        private Request Question(HttpMethod method, string name, object? input)
        {
            var request = method == HttpMethod.Get
                ? new Request(method, Request.Member(Route, name), input)
                : new Request(method, Request.Member(Route, name)) { Body = Json.Encode(input) };
            if (LeastRevision is long revision)
            {
                request.Headers["Navd-Min-Revision"] = revision.ToString(CultureInfo.InvariantCulture);
            }
            return request;
        }
    }
}
