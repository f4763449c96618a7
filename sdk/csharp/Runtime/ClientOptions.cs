#nullable enable
using System;
using System.Net.Http;

namespace Navd
{
    /// <summary>How a client behaves.</summary>
    public sealed class ClientOptions
    {
        /// <summary>An API key or a read key.</summary>
        public string? Key { get; set; }

        /// <summary>How long each attempt may take. Default 60 seconds.</summary>
        public TimeSpan Timeout { get; set; } = TimeSpan.FromSeconds(60);

        /// <summary>
        /// How often a temporary failure is tried again, where that cannot apply a change twice. Default 5.
        /// </summary>
        public int Retries { get; set; } = 5;

        /// <summary>The axis of a <c>Vector3</c> that points up. Default y.</summary>
        public UpAxis Up { get; set; } = UpAxis.Y;

        /// <summary>Sends the requests, in place of the platform's handler. It stays yours to dispose.</summary>
        public HttpMessageHandler? Handler { get; set; }
    }
}
