# How to-dos name each action. Model-written.
# `verbs` mean the action wherever they open a to-do, and `loose` verbs only sometimes.
# `lists` are names that say the action, so that the to-dos on them need no verb.

buy:
  verbs: buy, order, purchase, restock, reorder, shop for, stock up on
  loose: get, need, grab, pick up
  lists: shopping, shopping list, to buy, buy, things to buy, stuff to buy, need to buy, to get, to order,
    to purchase, purchases, wish list, store, shops, groceries, supplies, running low, out of, cart, basket,
    weekly shop, get from the store, buy later, buy this week, market, mall, online orders, restock, amazon,
    walmart, target, shopping trip, sunday shopping, supply run, buy asap, must get
collect:
  verbs: collect, fetch, retrieve
  loose: pick up, pickup, get, grab
  lists: to collect, to pick up, pickups, collections, ready for pickup, pick up on the way, things to fetch
deliver:
  verbs: deliver, drop off, bring, give, hand in
  loose: take, drop
  lists: to drop off, drop offs, deliveries, to bring, to deliver, take with me, things to hand over
return:
  verbs: return, exchange, give back, take back, send back
  lists: returns, to return, take back, exchanges, going back, borrowed, refunds and returns
sell:
  verbs: sell, advertise
  loose: list, post
  lists: to sell, selling, for sale, yard sale, ebay listings, things to sell, marketplace
pay:
  verbs: pay, pay off, payoff, repay, settle, pay back, pay for
  lists: bills, to pay, pay, payments, bills to pay, things to pay, need to pay, monthly bills, bills due, dues,
    debts, i owe, owing, payables, invoices to pay, fees, outgoings, payday, pay this month, payments due,
    unpaid, march bills, household bills, pay asap, balances, past due, accounts to settle, money out,
    bill reminders, late bills, direct debits
budget:
  verbs: deposit, withdraw, reconcile, invoice, cash, claim, invest, reimburse, rebalance
  loose: transfer, do, file, move
  lists: finances, money, budget, banking, bookkeeping, accounts, taxes, to claim, to invoice
call:
  verbs: call, phone, ring, call back, facetime, skype
  lists: calls, to call, call, phone calls, people to call, need to call, call list, call back, callbacks,
    phone, on the phone, to phone, to ring, ring back, calls to make, telephone, voicemails, missed calls,
    give a ring, call today, work calls, monday calls, who to call, dial, call asap, phone list, pending calls,
    lunchtime calls, ring round
email:
  verbs: email, e-mail, forward, fwd
  loose: send, reply to, respond to, answer
  lists: emails, to email, email, e-mails, e-mail, people to email, need to email, emails to send, email list,
    emails to write, to reply, replies, reply to, awaiting my reply, unanswered, gmail, outlook, drafts,
    correspondence, email back, email today, work emails, send an email, email asap, pending emails, mailbox,
    respond, who to email, unsent
contact:
  verbs: text, contact, ask, tell, thank, follow up, follow up on, message, remind, ping, notify, invite, chase
  lists: follow up, follow ups, to contact, people to contact, texts, messages, reach out, to ask, get in touch
post:
  verbs: mail, ship, mail out, ship out
  loose: send, post, send out
  lists: to mail, to post, post office, outgoing mail, shipping, parcels, letters, to ship, snail mail
meet:
  verbs: meet, visit, talk, discuss, speak, chat, interview
  loose: see, catch up
  lists: to meet, people to see, to discuss, agenda, visits, one to ones, catch ups, talking points
schedule:
  verbs: schedule, reschedule, reserve, rsvp
  loose: book, make, set up, arrange, confirm
  lists: to schedule, to book, appointments, appointments to make, bookings, calendar, scheduling, set a date
attend:
  verbs: attend
  loose: go to
  lists: events, to attend, upcoming, diary, what's on, outings
cancel:
  verbs: cancel, unsubscribe
  loose: close, stop, end
  lists: to cancel, cancellations, subscriptions to end, accounts to close, unsubscribe
apply:
  verbs: apply, apply for, register, renew, sign up, enroll, enrol, fill out, fill in
  loose: submit, complete
  lists: applications, renewals, forms, to renew, to apply for, registrations, sign ups, expiring
clean:
  verbs: clean, wash, vacuum, mop, dust, scrub, wipe, wipe down, sweep, polish, descale, rinse, clean out, clean up
  lists: cleaning, to clean, clean, things to clean, need to clean, chores, housework, housekeeping, deep clean,
    spring cleaning, cleaning list, weekly cleaning, cleaning schedule, to wash, washing, wipe down, dusting,
    scrub down, filthy, grubby, needs a clean, clean today, sunday cleaning, cleaning jobs, clean asap,
    cleanup, spotless, house cleaning, needs washing, mess
tidy:
  verbs: tidy, tidy up, organize, organise, declutter, put away, fold, rearrange
  loose: sort, clear, sort out, move, go through
  lists: to organize, organizing, tidying, decluttering, to sort, put away, clutter
discard:
  verbs: donate, recycle, throw out, throw away, dispose, dispose of, toss, shred
  loose: get rid of, take out, dump
  lists: to donate, get rid of, junk, dump run, to throw out, recycling, giveaway
fix:
  verbs: fix, repair, mend, replace, unclog, patch, tighten, troubleshoot, caulk
  lists: repairs, to fix, fix, things to fix, need to fix, fixes, fix it, broken, to repair, to mend, fixing,
    home repairs, maintenance, handyman, needs fixing, needs repair, faults, faulty, damaged, snag list,
    out of order, busted, fix asap, repair jobs, pending repairs, weekend fixes, defects, broken stuff,
    doesn't work, problems
install:
  verbs: install, hang, assemble, mount, build, put up, sew, knit
  loose: make, set up, fit
  lists: to install, to build, diy, to hang, installs, builds, to put up, to make
paint:
  verbs: paint, repaint, stain, varnish, prime
  loose: touch up
  lists: painting, to paint, paint, things to paint, need to paint, paint jobs, paint list, repaint, repainting,
    needs paint, needs painting, touch ups, decorating, redecorating, new color, second coat, brush and roller,
    rooms to paint, paint asap, summer painting, paint project, paintwork, lick of paint, prime and paint,
    painter, paint day
garden:
  verbs: plant, water, mow, weed, prune, rake, mulch, fertilize, repot, sow
  loose: trim, cut
  lists: gardening, yard work, garden jobs, to plant, landscaping, allotment, lawn care
hire:
  verbs: hire
  loose: find, get, have
  lists: to hire, contractors, tradespeople, quotes needed, get a pro, outsource
cook:
  verbs: cook, bake, grill, marinate, defrost, thaw, roast
  loose: make, prep
  lists: to cook, cooking, baking day, meal plan, dinners, recipes to try, meal prep, menu
care:
  verbs: feed, bathe, floss, shave, meditate
  loose: take, brush, walk
  lists: self care, routine, habits, pet care, bedtime routine, morning routine
exercise:
  verbs: exercise, stretch, jog, swim, work out
  loose: run, do
  lists: workout, workouts, exercise, fitness, training plan, leg day
pack:
  verbs: pack
  lists: packing, to pack, packing list, suitcase, carry on, overnight bag, don't forget to pack, luggage
travel:
  verbs: fly, travel
  loose: book, plan
  lists: travel, trip planning, places to go, itinerary, destinations, travel bookings
print:
  verbs: print, print out, print off, photocopy, reprint, laminate
  lists: to print, print, printing, things to print, need to print, print outs, prints, printer, print jobs,
    print queue, print list, copies, photocopies, hard copies, on paper, print at work, print shop, copy room,
    needs printing, print asap, send to printer, handouts, print today, documents to print, printables, xerox
file:
  verbs: scan, upload, back up, backup, archive, fax
  loose: file, sign
  lists: to scan, filing, paperwork, to sign, scanning, uploads, to file
write:
  verbs: write, draft, write up, rewrite, design, outline, compose
  loose: prepare, create, make, finish
  lists: to write, writing, to draft, write ups, blog posts, documents to prepare
read:
  verbs: read, reread
  lists: to read, reading, reading list, books, books to read, articles, read later
enjoy:
  verbs: watch, listen, listen to, play, rewatch
  lists: to watch, movies, movies to watch, watchlist, tv shows, podcasts, games to play, netflix, albums
study:
  verbs: study, study for, learn, practice, practise, memorize, rehearse
  lists: to study, homework, revision, to learn, coursework, exam prep, practice
research:
  verbs: research, look up, compare, investigate, google, search
  loose: find, look into, look for, figure out
  lists: to research, research, look into, to look up, find out, to google, questions
review:
  verbs: review, check, test, verify, proofread, approve, inspect, grade, audit
  lists: to review, to check, reviews, approvals, to test, grading, double check
plan:
  verbs: plan, decide, brainstorm, choose
  lists: planning, to plan, decisions, to decide, think about
update:
  verbs: update, configure, upgrade, deploy, debug, implement, migrate, sync
  loose: add, change
  lists: to update, updates, backlog, dev, out of date, upgrades
note:
  lists: notes, ideas, thoughts, quotes, reference, names
