//! GPU objects that are built on first use. An object's label is its key, so it must name
//! everything that the object depends on.

use std::any::Any;
use std::cell::RefCell;
use std::rc::{Rc, Weak};

#[derive(Default)]
pub struct Cache {
    entries: RefCell<Vec<(String, Weak<dyn Any>)>>,
    kept: RefCell<Vec<Rc<dyn Any>>>,
}

impl Cache {
    /// For what is large: it is freed when its last user lets go.
    pub fn share<T: Any>(&self, label: &str, build: impl FnOnce(&str) -> T) -> Rc<T> {
        if let Some(found) = self.find(label) {
            return found.downcast().expect("one label names one type");
        }
        let built = Rc::new(build(label));
        self.insert(label, built.clone());
        built
    }

    /// For what is slow to build and small: it lives as long as the cache.
    pub fn keep<T: Any>(&self, label: &str, build: impl FnOnce(&str) -> T) -> Rc<T> {
        let object = self.share(label, build);
        if Rc::strong_count(&object) == 1 {
            self.kept.borrow_mut().push(object.clone());
        }
        object
    }

    /// Everything is built anew from now on.
    pub fn clear(&self) {
        self.entries.take();
        self.kept.take();
    }

    fn find(&self, label: &str) -> Option<Rc<dyn Any>> {
        self.entries.borrow().iter().find(|(key, _)| key == label)?.1.upgrade()
    }

    fn insert(&self, label: &str, object: Rc<dyn Any>) {
        let mut entries = self.entries.borrow_mut();
        entries.retain(|(_, entry)| entry.strong_count() > 0);
        entries.push((label.to_owned(), Rc::downgrade(&object)));
    }
}
