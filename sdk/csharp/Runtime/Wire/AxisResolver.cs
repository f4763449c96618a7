#nullable enable
using System;
using Newtonsoft.Json;
using Newtonsoft.Json.Serialization;

namespace Navd
{
    /// <summary>Reads and writes points for a client with this axis up.</summary>
    internal class AxisResolver : DefaultContractResolver
    {
        public AxisResolver(bool zUp) => ZUp = zUp;

        protected bool ZUp { get; }

        protected override JsonConverter? ResolveContractConverter(Type objectType) =>
            objectType == typeof(Point) ? new PairConverter { ZUp = ZUp } : base.ResolveContractConverter(objectType);
    }
}
