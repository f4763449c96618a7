#nullable enable
using System;
using System.Collections.Generic;
using System.Net.Http;

namespace Navd
{
    internal sealed class Request
    {
        public static readonly HttpMethod Patch = new("PATCH");

        public Request(HttpMethod method, string route, object? query = null) =>
            (Method, Route) = (method, $"{route}?{Json.QueryString(query)}".TrimEnd('?'));

        public HttpMethod Method { get; }

        public string Route { get; }

        public byte[]? Body { get; set; }

        public Dictionary<string, string> Headers { get; } = new();

        /// <summary>False where the request would do harm by arriving twice.</summary>
        public bool Repeatable { get; set; } = true;

        /// <summary>True to try until the server is back.</summary>
        public bool ForEver { get; set; }

        public static string Member(string collection, string id) => $"{collection}/{Uri.EscapeDataString(id)}";

        public static string FreshKey() => Guid.NewGuid().ToString("N");

        public Request IfRevision(long? revision)
        {
            if (revision != null)
            {
                Headers["If-Match"] = FormattableString.Invariant($"\"{revision}\"");
            }
            return this;
        }
    }
}
