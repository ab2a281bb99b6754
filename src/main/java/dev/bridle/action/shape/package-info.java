/** Arguments and results as records, from which schemas and binding are derived. */
@NullMarked
package dev.bridle.action.shape;

import org.jspecify.annotations.NullMarked;
