/** The list of all actions. */
@NullMarked
package dev.bridle.catalogue;

import org.jspecify.annotations.NullMarked;
