/** The embedded store. */
@NullMarked
package dev.bridle.store.sqlite;

import org.jspecify.annotations.NullMarked;
