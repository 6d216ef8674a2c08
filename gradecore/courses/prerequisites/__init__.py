"""Which earlier courses and outcomes go with passing each course. The pass models follow Alper and Çataltepe (2012).

transcript -> history -> attainment -> equations -> links ------------+-> model -> result -> review, sentences
                      -> inputs -> selection -> logistic -> validation +

`fitting.fit_prerequisites` runs it all.
"""
