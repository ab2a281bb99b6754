/** What an action is, and the chain that every action runs through. */
@NullMarked
package dev.bridle.action;

import org.jspecify.annotations.NullMarked;
