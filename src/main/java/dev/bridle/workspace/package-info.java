/** Named callers, and the life of their browsers. */
@NullMarked
package dev.bridle.workspace;

import org.jspecify.annotations.NullMarked;
