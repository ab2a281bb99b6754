/** Has a language model turn text into data that fits a schema. */
@Internal
@NullMarked
package dev.bridle.model;

import dev.bridle.base.Internal;
import org.jspecify.annotations.NullMarked;
