// Only Unity makes an assembly of these files alone. Elsewhere they join a project that has a version of its own.
#if UNITY_5_3_OR_NEWER
[assembly: System.Reflection.AssemblyVersion("0.1.0")]
#endif
