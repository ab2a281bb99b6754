/** The list of all actions. */
@NullMarked
package dev.bridle.action.catalogue;

import org.jspecify.annotations.NullMarked;
