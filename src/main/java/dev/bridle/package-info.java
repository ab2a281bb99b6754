/**
 * Bridle for Java programs: start at {@link dev.bridle.Bridle}. This package is the whole public
 * API. Those below it are internal, and change without notice.
 */
@NullMarked
package dev.bridle;

import org.jspecify.annotations.NullMarked;
