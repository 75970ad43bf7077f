# What the page's names mean. An entry is a definition and an example, each of under 200 characters.
# Under `sources` and `reasons`, a stage's own entry comes before one under `any`.

stages:
  facets:
    - What the writer will do, where and when, and any facets of your own.
    - “milk” has the action buy and the place supermarket.
  completions:
    - The to-do written out in full, with a verb. Its confidence is how often its source was right on sample data.
    - “milk” on “costco” is “buy milk at costco”.
  commonsense:
    - Needs, which have to come first, and intents, which say what it is for.
    - “buy milk” needs “to go to the store”, with the intent “to make breakfast”.
  frames:
    - The kind of event, as the FrameNet lexicon names it. Its elements, the roles in that event, are what trains.
    - “buy milk” is Commerce_buy, with Buyer and Goods.
  lists:
    - The list on which an owner filed the to-do, if its name is a subject.
    - “eggs” and “milk” belong together, as both are on “costco”.
  topics:
    - What a text is about, as a vector from larger encoders.
    - “tent” lies near “sleeping bag”.
  parse:
    - Each word's part of speech, and the main verb. It trains nothing itself. Its source is the last step that changed a tag.
    - In “water plants”, “water” is the verb.

sources:
  any:
    correction:
      - A label from your corrections file.
      - You typed “pay rent” for “rent”.
    llm:
      - The language model at the endpoint that you named.
      - It wrote “renew the tls certificate” for “tls cert”.
  facets:
    starter:
      - A built-in, model-written example with all four facets.
      - An errand might be buy, out, supermarket, weekend.
    verb:
      - The action that the verb of a confident completion names.
      - “phone the dentist” has the action call.
    own_example:
      - A row of your labelled tables.
      - “fix login bug” has the team backend.
  completions:
    itself:
      - The to-do already has a verb. A prefix is left out.
      - "“call mom” stays “call mom”, and “atlas: fix login” becomes “fix login”."
    superstring:
      - A longer to-do of the corpus that contains this one.
      - “milk” becomes “buy milk”.
    template:
      - The list's name is a known date, shop, person or place.
      - “eggs” on “costco” becomes “buy eggs at costco”.
    own_template:
      - One of your own list templates.
      - “login page” on “qa” becomes “test login page”.
    list_kind:
      - The list's name is a known kind of list.
      - “tent” on “camping” becomes “pack tent”.
    list_verb:
      - The list's name holds the verb.
      - “dune” on “movies to watch” becomes “watch dune”.
    action_noun:
      - A noun or an inflected verb in the to-do names the action.
      - “passport renewal” becomes “renew passport”, and “fixing login” becomes “fix login”.
    fault:
      - The to-do names something that is wrong.
      - “broken link in footer” becomes “fix broken link in footer”.
    request:
      - The to-do says how something should be.
      - “the grid should show totals” becomes “make the grid show totals”.
    head_noun:
      - The main noun has a usual verb.
      - “gas bill” becomes “pay gas bill”.
    wordnet:
      - The WordNet dictionary says what kind of thing it is.
      - “kumquats” are a food, so “buy kumquats”.
    neighbours:
      - The most similar objects in the corpus vote for a verb.
      - “oat milk” is like “milk” and “oats”, so “buy oat milk”.
    list_default:
      - A last guess, from the usual verb of the list.
      - “unit four” on “homework” becomes “work on unit four”.
  commonsense:
    beam:
      - One of the best answers of the teacher, a small language model.
      - “buy milk” needs “to go to the store”.
    wider_beam:
      - The teacher's answer on a wider search, after all its first answers were dropped.
      - “run” first got only “to run”, and then “to put on shoes”.
    task_kind:
      - The usual answer for this kind of task, from a built-in table, where the teacher had none that was kept.
      - “fix login bug” needs “to find the root cause”.
  frames:
    identifier:
      - A classifier chose among the word's frames.
      - “buy” in “buy milk” is Commerce_buy.
    verb_table:
      - A built-in table gives the frame of an everyday verb.
      - “email” is Contacting.
    event_sense:
      - The verb's likeliest frame was no event, so its likeliest event was taken.
      - “keep” as a state gives way to “keep” as an act.
    wordnet:
      - The frame of a synonym, or of a more general verb.
      - An unknown verb for a way of cooking gets the frame of “cook”.
  lists:
    corpus:
      - Your own lists, after the privacy filter.
      - You filed “eggs” on “costco”.
    starter:
      - The built-in, model-written lists.
      - An invented owner filed “tent” on “camping”.
  topics:
    corpus:
      - One of the corpus's commonest descriptions.
      - Your “renew passport”.
    corpus_list_names:
      - One of the corpus's commonest list names.
      - Your list “garden”.
    starter_todos:
      - A description of the built-in corpus.
      - “walk the dog”.
    starter_facets:
      - A description of the built-in facet examples.
      - An errand such as “buy stamps”.
    starter_lists:
      - A description on the built-in lists.
      - “sleeping bag”.
    starter_list_names:
      - A list name of the built-in data.
      - “camping”.
    wordnet:
      - A noun of the WordNet dictionary, mostly foods and objects.
      - “kumquat”.
    webtext:
      - The title of a browser bug, from NLTK's web text.
      - A title such as “toolbar icons are missing”.
    wiktionary:
      - Another language's word for one of WordNet's nouns, from Wiktionary. It has the English word's topic.
      - “gurke” has the topic of “cucumber”.
  parse:
    tagger:
      - spaCy's tags, unchanged.
      - “call mom” is a verb and a noun.
    ngrams:
      - Counts of tagged phrases in a reference text changed a tag.
      - “book” before “a flight” turns from noun to verb.
    imperatives:
      - A list of verbs changed the tag of the opening word.
      - “water” is a verb in “water plants”, and not in “water bill receipt”.

reasons:
  any:
    held_out:
      - The to-do is kept from training, so that the encoder can be scored on it.
      - A to-do that was set aside, or is worded like a benchmark's row.
    other_language:
      - It is not in English, and the label sources are.
      - “acheter du lait”.
    no_completion:
      - No source could give the to-do a verb.
      - “misc” on “inbox”.
    judged_wrong:
      - Your corrections mark this label as wrong.
      - You marked “buy rent” as wrong.
    corrected:
      - You added a label of this kind, and did not mark this one as right.
      - Your “pay rent” beat “get rent”.
  ingest:
    empty:
      - The row has no description.
      - A blank cell.
    no_letters:
      - The description has no letters.
      - “12345”.
    url_only:
      - The description is only a web address.
      - “www.example.com”.
    too_long:
      - It has more words than ingest.max_words, or over 500 characters.
      - A pasted paragraph.
    list_too_long:
      - Its list's name has over 500 characters.
      - A note in the column for lists.
    too_rare:
      - "The privacy filter: it was written fewer than ingest.min_count times."
      - A to-do that occurs once.
    too_few_users:
      - "The privacy filter: fewer than ingest.min_users people wrote it."
      - One person's “call dr okafor”.
    not_sampled:
      - It is past the number of to-dos that ingest.sample keeps.
      - The other 9,000, with a sample of 1,000 from 10,000.
  completions:
    unsure_neighbours:
      - Similar objects did not agree enough on a verb.
      - For “table”, some say buy and some say clean.
    unsure_superstring:
      - A longer to-do has its words, but does not say what to do with them.
      - “sign up for salsa lessons”, for “salsa”.
  commonsense:
    empty:
      - The teacher's answer had no text.
      - Only a full stop.
    none:
      - The teacher said that there is no answer.
      - “none”.
    echo:
      - The answer only repeats the to-do.
      - “to get the milk” for “buy milk”.
    unsure:
      - The teacher gave the answer a probability below commonsense.min_probability.
      - “to read the query query” for “speed up the sales query”.
    rewording:
      - The answer says the same as a better one.
      - “to go to a store” after “to go to the store”.
    replaced_by_llm:
      - The language model's answer took the place of the teacher's.
      - “to open the admin page” replaced “to go to work”.
  frames:
    not_an_event:
      - The word's frame is a thing or a state, and only events are kept.
      - “milk” is Food.
    verb_not_in_framenet:
      - FrameNet lacks the verb, and no related verb has a frame.
      - A coined verb such as “dockerize”.
  facets:
    held_out:
      - A labelled example, built-in or your own, that is set aside for scoring or is worded like a text that is.
      - A built-in example with the same description as a held-out to-do.
    unsure_verb:
      - The best completion is only a guess, with a confidence below .875.
      - “buy kumquats”, from WordNet.
    verb_names_no_action:
      - The verb does not point to just one action.
      - “get”, which can be buy or collect.
    over_max_examples:
      - It is past the number of built-in examples that facets.max_examples keeps.
      - All but 500, if that is 500.
  lists:
    held_out:
      - A filing, built-in or your own, of a held-out to-do or of a benchmark's text. Each owner's counts.
      - “milk” is held out and three owners filed it, so three rows.
    source_off:
      - Its source is not in lists.sources.
      - A starter row, when only corpus is named.
    over_max_starter:
      - It is past the number of built-in rows that lists.max_starter keeps.
      - All but 500, if that is 500.
    catch_all:
      - The list's name only says when, how urgent or how far along.
      - “inbox”, “today”, “doing”.
    after_held_out:
      - Its owner wrote it again after their held-out to-dos began, so its list would give away the future.
      - “weekly report”, filed once more on a project that only held-out to-dos are on.
    only_list:
      - The owner has no other list to tell this one from.
      - Someone whose only list is “groceries”.
    long_list:
      - It is older than the newest 512 to-dos of its list.
      - 88 rows of a list of 600.
  topics:
    held_out:
      - A distinct text, general or from the corpus, that is worded like a held-out to-do or a benchmark's row.
      - WordNet's “milk”, if the to-do “milk” is held out.
    over_max_texts:
      - It is rarer than the topics.max_texts commonest texts.
      - A description that occurs once in a large corpus.
  dataset:
    balanced_out:
      - It was left out to even the to-dos with and without a verb, or to stay under dataset.max_examples.
      - One of many that start with a verb.
  llm:
    over_budget:
      - The budget of requests was spent before this to-do's turn.
      - The 501st to-do, with a budget of 500.
    invalid_json:
      - The model's answer was not JSON.
      - “Sure! Here are the labels”.
    wrong_shape:
      - The answer was JSON, without the fields that were asked for.
      - A list in place of an object.
    cut_short:
      - The answer reached the limit on its length.
      - It stops in the middle of a word.
    invalid_label:
      - A label in the answer is not an allowed one.
      - The place “moon”.
    refused:
      - The server or the model refused this to-do, and answered others.
      - A content filter answered 400.
    server_error:
      - The server failed on this to-do, and answered others.
      - llama.cpp answered 500 for an output that it could not parse.
    echo:
      - The prerequisite or goal only repeats the to-do.
      - “to get the milk” for “buy milk”.
    not_about_the_to_do:
      - The completion does not keep the to-do's words.
      - “write a poem” for “milk”.

tasks:
  completion:
    - Write the to-do out in full.
    - “buy milk” for “milk”.
  need:
    - Write what has to come first.
    - “to go to the store”.
  intent:
    - Write what it is for.
    - “to make breakfast”.
  need_match:
    - Pick what has to come first, from among the batch's prerequisites.
    - “to go to the store” for “buy milk”.
  intent_match:
    - Pick what it is for, from among the batch's goals.
    - “to make breakfast” for “buy milk”.
  elements:
    - Pick the roles in its event.
    - Buyer and Goods.
  facets:
    - Pick the value of each facet.
    - The action buy.
  anchor:
    - Stay near the base encoder's vector. This rises from 0 as the encoder moves.
    - “milk” stays near “cream”.
  topic:
    - Match the topic that larger encoders see.
    - “tent” lies near “sleeping bag”.
  unigram:
    - Recover the description's words from its list and facets.
    - “milk” from “groceries” and buy.
  lists:
    - Put the to-dos of one list together. It runs only in the list phases, which come last.
    - “eggs” near “milk”, both on “costco”.

measures:
  lists:
    todolite:
      - The encoder that this project trained.
      - models/encoder.
    before lists:
      - The same encoder before it learnt your lists. Each gain is measured against it.
      - models/before_lists.
    fast:
      - The trained encoder's small, distilled copy.
      - models/fast.
    base:
      - The encoder before any training.
      - all-MiniLM-L6-v2.
    TF-IDF:
      - A baseline that only compares spelling.
      - “paint” is near “painter”.
    neighbours:
      - How well a held-out to-do's vector finds the other held-out to-dos of its list (mean average precision).
      - 1 if all the groceries are nearer to “milk” than anything else is.
    filing:
      - The share of held-out to-dos that suggest puts on the right list, one after another. One on a list that does not exist yet counts as wrong.
      - .700 if 7 in 10 are filed rightly.
    search:
      - How well a search for a list's name finds its held-out to-dos, which are shown with no list (mean average precision).
      - 1 if “garden” ranks all the garden's to-dos first.
    mean:
      - The mean of those three.
      - .4, .6 and .5 give .5.
    gain over before lists:
      - The mean, minus that of the encoder before it learnt your lists.
      - +.050 ± .020 is a gain, since its interval is above 0.
  audit:
    Main verb right:
      - The share of to-dos whose main verb was found, or that rightly got none.
      - “water” in “water plants”, and none in “water bill”.
    To-dos with a verb phrase:
      - The share of to-dos that have a completion with a verb.
      - “milk” counts once it becomes “buy milk”.
    Inferred verb phrase right:
      - Of the completions whose verb a source supplied, the share judged right.
      - “pay gas bill” is right, and “buy gas bill” is not.
    Verb phrases with frame elements:
      - The share of completions that got a frame.
      - “buy milk” counts, with Commerce_buy.
    ROUGE-L:
      - How many words the teacher's answer shares with a person's, in order.
      - “to go to the shop” scores 80% against “to go to the store”.
    BLEU:
      - How many runs of one to four words the teacher's answers share with people's.
      - The same answers score 100%.
    Frame right:
      - The share of words that got the frame that FrameNet's annotators gave.
      - Commerce_buy for “bought”.
  probes:
    intent:
      - Tell the kind of action.
      - “milk” is a purchase.
    urgency:
      - Tell whether it is urgent.
      - “pay rent today” is.
    actionability:
      - Tell whether it can be acted on as written.
      - “call mom” can, and “thoughts” cannot.
    coloc:
      - Tell whether two to-dos are done in the same place.
      - “milk” and “eggs” are.
    cotim:
      - Tell whether two to-dos are done at the same time.
      - “make breakfast” and “take vitamins” are.
    accuracy:
      - The share of right answers. “Ridge 5x10-fold” is that of a ridge classifier, in five 10-fold runs.
      - 8 of 10 is .800.
    F1:
      - The harmonic mean of precision (the share of claims that are right) and recall (the share of cases found).
      - .5 and 1 give .667.
    average precision:
      - How well the true cases are ranked first, from 0 to 1.
      - 1 if they all come before the others.
    mean ± sd:
      - The mean over the random splits, and their standard deviation.
      - .6 and .8 give .700 ± .100.
  studies:
    intent:
      - A probe's accuracy at telling the kind of action.
      - “milk” is a purchase.
    where:
      - How well a probe ranks to-dos as done at home, at work or in public. “100 labels” trains it on only 100.
      - “vacuum” is done at home.
    when:
      - How well a probe ranks to-dos by their time of day and week.
      - “mow the lawn” is for the weekend.
    same place:
      - How well a to-do's nearest others share its public place.
      - “milk” and “eggs” share the supermarket.
    verb in list:
      - How often a verb is still recognised once only the list's name implies it.
      - “rent” on “unpaid bills” is pay.
    search by …:
      - How well a query of that kind ranks its to-dos first, from 0 to 1.
      - By place, “pharmacy” should find “refill prescription”.
    list:
      - The share of new to-dos that get their own list. “Answered” is the share with a confident suggestion.
      - “Right at .8” should be about .8.
    duplicates:
      - How well repeated to-dos are found, and how many other pairs are claimed.
      - “call mom” and “phone mom” are one.
    topics:
      - "How well clusters agree with the owner's lists: 0 by chance, and 1 at most."
      - 1 if each cluster is one list.
    goals:
      - The share of to-dos that are offered a goal, and that get the commonest one.
      - “to make breakfast” for “eggs”.
