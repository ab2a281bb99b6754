/** What an action is, and the chain that every action runs through. */
@Internal
@NullMarked
package dev.bridle.action;

import dev.bridle.base.Internal;
import org.jspecify.annotations.NullMarked;
