#nullable enable
using System;
using Newtonsoft.Json;

namespace Navd
{
    /// <summary>One of several kinds. A kind from a later release is read as the base class, with its type.</summary>
    public abstract class Tagged
    {
        /// <summary>Which kind it is.</summary>
        [JsonProperty("type", Order = -2)]
        public string Type { get; protected set; } = "";
    }

    [AttributeUsage(AttributeTargets.Class, AllowMultiple = true)]
    internal sealed class VariantAttribute : Attribute
    {
        public VariantAttribute(string tag, Type kind) => (Tag, Kind) = (tag, kind);

        public string Tag { get; }

        public Type Kind { get; }
    }
}
