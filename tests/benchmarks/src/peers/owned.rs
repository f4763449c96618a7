//! Ownership of the objects that Recast and Detour allocate.

use std::ops::{Deref, DerefMut};
use std::ptr::NonNull;

/// A C++ object that is freed when dropped.
#[derive(Debug)]
pub(super) struct Owned<T> {
    object: NonNull<T>,
    free: unsafe extern "C" fn(*mut T),
}

impl<T> Owned<T> {
    /// # Safety
    /// `object` is newly allocated, and `free` is the function that frees it.
    pub unsafe fn new(object: *mut T, free: unsafe extern "C" fn(*mut T)) -> Self {
        Self { object: NonNull::new(object).expect("there is memory for a peer"), free }
    }

    pub fn as_ptr(&self) -> *mut T {
        self.object.as_ptr()
    }
}

impl<T> Deref for Owned<T> {
    type Target = T;

    fn deref(&self) -> &T {
        // SAFETY: the object lives until `self` is dropped.
        unsafe { self.object.as_ref() }
    }
}

impl<T> DerefMut for Owned<T> {
    fn deref_mut(&mut self) -> &mut T {
        // SAFETY: the object lives until `self` is dropped, and `self` is its only owner.
        unsafe { self.object.as_mut() }
    }
}

impl<T> Drop for Owned<T> {
    fn drop(&mut self) {
        // SAFETY: promised to `new`.
        unsafe { (self.free)(self.as_ptr()) }
    }
}
