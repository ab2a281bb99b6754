/**
 * Finds a recorded element again in a page that may have changed, and never takes a doubtful one.
 */
@NullMarked
package dev.bridle.flow.element;

import org.jspecify.annotations.NullMarked;
