/** The port to whatever outlasts a process, and is shared between processes. */
@NullMarked
package dev.bridle.store;

import org.jspecify.annotations.NullMarked;
