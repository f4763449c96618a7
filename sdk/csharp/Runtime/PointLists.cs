#nullable enable
using System.Collections.Generic;
using System.Linq;

namespace Navd
{
    /// <summary>Turns an engine's points into the lists that requests take.</summary>
    public static class PointLists
    {
        /// <summary>The vectors as points, each with its height.</summary>
        public static List<Point> ToPoints(this IEnumerable<System.Numerics.Vector3> vectors) =>
            vectors.Select(vector => (Point)vector).ToList();
#if UNITY_5_3_OR_NEWER

        /// <summary>The vectors as points, each with its height.</summary>
        public static List<Point> ToPoints(this IEnumerable<UnityEngine.Vector3> vectors) =>
            vectors.Select(vector => (Point)vector).ToList();
#endif
    }
}
