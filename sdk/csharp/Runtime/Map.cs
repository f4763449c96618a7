#nullable enable
using System.Net.Http;
using System.Threading;
using System.Threading.Tasks;

namespace Navd
{
    /// <summary>A stored map. Its answers include the edits made through it, whichever node gives them.</summary>
    public sealed class Map : World
    {
        internal const string Collection = "v1/maps";

        internal Map(Transport transport, MapSummary summary)
            : base(transport, Collection, summary.Id) => Summary = summary;

        /// <summary>As last seen.</summary>
        public MapSummary Summary { get; private set; }

        private protected override long? LeastRevision => Summary.Revision;

        /// <summary>Fetches the summary again.</summary>
        public async Task<MapSummary> RefreshAsync(CancellationToken cancel = default) =>
            Summary = await Transport.JsonAsync<MapSummary>(new Request(HttpMethod.Get, Route), cancel)
                .ConfigureAwait(false);

        /// <summary>
        /// Applies all of the edit or none, unless the map has changed since this handle last saw it.
        /// <paramref name="force"/> applies it to any revision, and an unanswered edit is then not sent again.
        /// </summary>
        public async Task<MapSummary> EditAsync(MapEdit edit, bool force = false, CancellationToken cancel = default)
        {
            var request = new Request(Request.Patch, Route) { Body = Json.Encode(edit), Repeatable = !force };
            request.IfRevision(force ? null : Summary.Revision);
            return Summary = await Transport.JsonAsync<MapSummary>(request, cancel).ConfigureAwait(false);
        }

        /// <summary>Deletes the map. Its sessions run on.</summary>
        public Task DeleteAsync(long? ifRevision = null, CancellationToken cancel = default) =>
            Transport.DeleteAsync(new Request(HttpMethod.Delete, Route).IfRevision(ifRevision), cancel);
    }
}
