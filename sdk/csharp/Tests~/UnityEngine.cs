// A stand-in for the few parts of Unity that the sample uses.
using System;
using System.Collections.Generic;

namespace UnityEngine
{
    public class Object
    {
        public static readonly List<Transform> Scene = new();

        public static Transform Instantiate(Transform original, Vector3 position, Quaternion rotation)
        {
            Scene.Add(new Transform { position = position });
            return Scene[Scene.Count - 1];
        }

        public static void Destroy(Object body) => Scene.Remove((Transform)body);
    }

    public class MonoBehaviour : Object { }

    public sealed class Transform : Object
    {
        public Vector3 position, forward;

        public Object gameObject => this;
    }

    public sealed class TextAsset : Object
    {
        public byte[] bytes;
    }

    public struct Vector3
    {
        public float x, y, z;

        public Vector3(float x, float y, float z) => (this.x, this.y, this.z) = (x, y, z);

        public static Vector3 Lerp(Vector3 a, Vector3 b, float t) =>
            new(a.x + (b.x - a.x) * t, a.y + (b.y - a.y) * t, a.z + (b.z - a.z) * t);
    }

    public struct Quaternion
    {
        public static Quaternion identity => default;
    }

    public static class Mathf
    {
        public static float Min(float a, float b) => Math.Min(a, b);
    }

    public static class Time
    {
        public static float deltaTime => 0.02f;
    }

    public sealed class TooltipAttribute : Attribute
    {
        public TooltipAttribute(string text) { }
    }
}
