"""Turns the OpenAPI document into types and question methods for Python, TypeScript and C#."""
