/** What a caller may ask for. */
@NullMarked
package dev.bridle.policy;

import org.jspecify.annotations.NullMarked;
